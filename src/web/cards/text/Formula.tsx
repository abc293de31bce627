import 'katex/dist/katex.min.css';
import katex from 'katex';

const OPTIONS = { throwOnError: false, strict: false, errorColor: 'var(--mantine-color-error)', maxSize: 20 };

/** KaTeX escapes the formula's text, quotes included, and by default refuses the commands that link or load. */
export default function Formula({ tex, display }: { tex: string; display: boolean }) {
  const html = katex.renderToString(tex, { ...OPTIONS, displayMode: display });
  function draw(root: HTMLElement | null) {
    if (!root) return;
    // The page's policy refuses style attributes, and allows styles that a script sets.
    root.innerHTML = html.replaceAll(' style="', ' data-style="');
    for (const each of root.querySelectorAll<HTMLElement>('[data-style]'))
      each.style.cssText = each.dataset.style ?? '';
    // A wide formula scrolls, and the arrow keys must reach it.
    root.querySelector('.katex-display')?.setAttribute('tabindex', '0');
  }
  return <span ref={draw} />;
}
