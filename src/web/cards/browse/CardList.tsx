import { Pause, Play, Tags, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { api, type Input } from '../../api/client';
import type { useApiPages } from '../../api/queries';
import { words } from '../../language/words';
import { openDialog } from '../../ui/dialogs';
import { SelectionBar } from '../../ui/SelectionBar';
import { VirtualList } from '../../ui/VirtualList';
import { deleteCards, suspendCards } from '../changes';
import { cardWords } from '../messages';
import { CardRow, ROW_HEIGHT } from './CardRow';
import { t } from './messages';
import { useCardSelection } from './selection';
import { TagsDialog } from './TagsDialog';

export const BROWSE = 'GET /workspaces/:workspaceId/cards';

interface Props {
  filter: Input<'GET /workspaces/:workspaceId/card-ids'>;
  query: ReturnType<typeof useApiPages<typeof BROWSE>>;
}

export function CardList({ filter, query }: Props) {
  const { workspaceId } = filter;
  const rows = useMemo(() => query.data?.pages.flatMap(({ cards }) => cards) ?? [], [query.data]);
  const selection = useCardSelection(rows, query.hasNextPage, JSON.stringify(filter));
  const resumes = rows.every(({ id, suspended }) => suspended || !selection.ids.has(id));
  function retag(cardIds: string[]): undefined {
    openDialog((close) => <TagsDialog chosen={{ workspaceId, cardIds }} onDone={selection.replace} onClose={close} />);
  }
  return (
    <>
      <SelectionBar
        texts={t}
        selection={selection}
        everyId={async () => (await api('GET /workspaces/:workspaceId/card-ids', filter)).ids}
        actions={[
          { label: cardWords.tags, icon: Tags, run: retag },
          {
            label: resumes ? cardWords.resume : cardWords.suspend,
            icon: resumes ? Play : Pause,
            run: (cardIds) => suspendCards({ workspaceId, cardIds }, !resumes),
          },
          { label: words.delete, icon: Trash2, run: (cardIds) => deleteCards({ workspaceId, cardIds }) },
        ]}
      />
      <VirtualList
        label={cardWords.cards}
        rows={rows}
        total={query.data?.pages[0]?.total}
        rowHeight={ROW_HEIGHT}
        query={query}
      >
        {(card) => (
          <CardRow
            workspaceId={workspaceId}
            card={card}
            selected={selection.ids.has(card.id)}
            onToggle={selection.toggle}
          />
        )}
      </VirtualList>
    </>
  );
}
