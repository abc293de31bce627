import { useWindowEvent } from '@mantine/hooks';

const OWN_KEYS = 'input, textarea, select, [role=dialog], [role=menu]';
const PRESSED = 'a, button, audio, video';

/** Single keys, by their lower-case `key`. A field or a dialog keeps all its keys, and a button its Space and Enter. */
export function useKeys(actions: Record<string, () => unknown>) {
  useWindowEvent('keydown', (event) => {
    const key = event.key.toLowerCase();
    const action = actions[key];
    const target = event.target as Element;
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && (key !== 'z' || event.shiftKey));
    if (!action || isBrowsers || target.closest(OWN_KEYS)) return;
    if ((key === ' ' || key === 'enter') && target.closest(PRESSED)) return;
    event.preventDefault();
    // A key that is held down must not rate card after card.
    if (!event.repeat) action();
  });
}
