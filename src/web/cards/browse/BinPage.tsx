import { Button, Text } from '@mantine/core';
import { Trash2, Undo2 } from 'lucide-react';
import { useMemo } from 'react';
import { api } from '../../api/client';
import { useAction, useApiPages } from '../../api/queries';
import { formatDateTime } from '../../language/format';
import { confirm } from '../../ui/dialogs';
import { Empty } from '../../ui/Empty';
import { Loaded } from '../../ui/Loaded';
import { notify, notifyError } from '../../ui/notify';
import { SelectionBar } from '../../ui/SelectionBar';
import { VirtualList } from '../../ui/VirtualList';
import { restoreCards } from '../changes';
import { cardWords } from '../messages';
import type { Workspace } from '../shapes';
import { TabbedPage } from '../TabbedPage';
import { inWorkspace } from '../workspace';
import { ROW_HEIGHT, Row } from './CardRow';
import { t } from './messages';
import { useCardSelection } from './selection';

const LIST = 'GET /workspaces/:workspaceId/bin';

async function binnedIds(workspaceId: string, cursor?: string): Promise<string[]> {
  const { cards, nextCursor } = await api(LIST, { workspaceId, cursor, limit: 200 });
  return cards.map(({ id }) => id).concat(nextCursor ? await binnedIds(workspaceId, nextCursor) : []);
}

function BinPage({ workspace: { workspaceId } }: { workspace: Workspace }) {
  const query = useApiPages(LIST, { workspaceId, limit: 100 });
  const rows = useMemo(() => query.data?.pages.flatMap(({ cards }) => cards) ?? [], [query.data]);
  const selection = useCardSelection(rows, query.hasNextPage);
  const empty = useAction('DELETE /workspaces/:workspaceId/bin', { onSuccess: () => selection.replace() });
  const restore = async (cardIds: string[]) => notify(t.restored(await restoreCards({ workspaceId, cardIds })));
  async function askToEmpty() {
    const question = { title: t.emptyBin, message: t.emptyBinWarning, action: t.emptyBin, danger: true };
    if (await confirm(question)) empty.mutate({ workspaceId });
  }
  const emptying = rows.length > 0 && (
    <Button variant="default" loading={empty.isPending} onClick={askToEmpty}>
      {t.emptyBin}
    </Button>
  );
  return (
    <TabbedPage title={cardWords.bin} actions={emptying}>
      <Loaded query={query}>
        {() =>
          rows.length ? (
            <>
              <Text c="dimmed" size="sm" mb={4}>
                {t.binHint}
              </Text>
              <SelectionBar
                texts={t}
                selection={selection}
                everyId={() => binnedIds(workspaceId)}
                actions={[{ label: t.restore, icon: Undo2, run: restore }]}
              />
              <VirtualList label={cardWords.bin} rows={rows} rowHeight={ROW_HEIGHT} query={query}>
                {(card) => (
                  <Row card={card} selected={selection.ids.has(card.id)} onToggle={selection.toggle}>
                    <Text c="dimmed" size="xs" flex="none" visibleFrom="sm">
                      {formatDateTime(card.deletedAt)}
                    </Text>
                    <Button variant="default" size="xs" onClick={() => restore([card.id]).catch(notifyError)}>
                      {t.restore}
                    </Button>
                  </Row>
                )}
              </VirtualList>
            </>
          ) : (
            <Empty icon={Trash2} title={t.binIsEmpty} text={t.binHint} />
          )
        }
      </Loaded>
    </TabbedPage>
  );
}

export default inWorkspace(BinPage);
