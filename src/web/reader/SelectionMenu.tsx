import { useHotkeys } from '@mantine/hooks';
import { Highlighter, Layers, type LucideIcon, Quote } from 'lucide-react';
import { type CSSProperties, lazy } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { openItem } from '../items/ItemDialog';
import { ITEM_ICONS, ITEM_TYPES, type ItemType } from '../items/item';
import { t as items } from '../items/messages';
import { openDialog } from '../ui/dialogs';
import { notify, notifyError } from '../ui/notify';
import { copy } from './clipboard';
import { t } from './messages';
import css from './reader.module.css';
import { useReading } from './reading';
import { type Selected, useSelected } from './selection';

const NewCardDialog = lazy(() => import('../cards/NewCardDialog'));

type Choice = [label: string, icon: LucideIcon, key: string, act: () => unknown];

function Choices({ selected, onDone }: { selected: Selected; onDone(): void }) {
  const { id: memoryId, revision } = useReading().edition;
  const { page, span, quote, wholeQuote, range } = selected;
  const create = useAction('POST /items', { refreshes: ['GET /items'] });
  const draft = { memoryId, revision, page, span, text: '' };
  const passageId = [memoryId, revision, page, span?.start ?? 0, span ? span.end - span.start : 0].join('.');
  const write = (type: ItemType) =>
    openItem(span ? { ...draft, type, highlight: quote } : { ...draft, type, text: quote });
  const makeCard = () => openDialog((close) => <NewCardDialog passageId={passageId} quote={quote} onClose={close} />);
  async function cite() {
    const { label, url, link } = (await api('GET /passages/:id', { id: passageId })).citation;
    await copy(`“${wholeQuote}”\n— ${label}\n${url ?? link}`);
    notify(t.cited);
  }
  const choices: Choice[] = [
    [t.highlight, Highlighter, 'H', () => (span ? create.mutate(draft) : write('note'))],
    ...ITEM_TYPES.map(
      (type): Choice => [items.types[type], ITEM_ICONS[type], type.charAt(0).toUpperCase(), () => write(type)],
    ),
    [t.card, Layers, 'C', makeCard],
    [t.cite, Quote, 'Q', () => cite().catch(notifyError)],
  ];
  async function choose(act: Choice[3]) {
    onDone();
    await act();
    if (!document.activeElement?.matches('input, textarea')) getSelection()?.removeAllRanges();
  }
  useHotkeys(choices.map(([, , key, act]) => [key, () => choose(act)]));
  const { left, right, bottom } = [...range.getClientRects()].findLast(({ width }) => width > 0) ?? new DOMRect();
  const place = { '--x': `${(left + right) / 2}px`, '--y': `${bottom}px` } as CSSProperties;
  return (
    <div
      role="toolbar"
      aria-label={t.selection}
      className={css.choices}
      style={place}
      onMouseDown={(event) => event.preventDefault()}
    >
      {choices.map(([label, Icon, key, act]) => (
        <button key={key} type="button" title={`${label} (${key})`} aria-keyshortcuts={key} onClick={() => choose(act)}>
          <Icon size={18} />
          {label}
        </button>
      ))}
    </div>
  );
}

export function SelectionMenu() {
  const [selected, setSelected] = useSelected();
  return selected && <Choices selected={selected} onDone={() => setSelected(undefined)} />;
}
