import { FolderPlus, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import type { useApiPages } from '../api/queries';
import { SelectionBar } from '../ui/SelectionBar';
import { useSelection } from '../ui/selection';
import { VirtualList } from '../ui/VirtualList';
import { moveToBin } from './actions';
import { chooseCollections } from './MemoryMenu';
import { MemoryRow, ROW_HEIGHT } from './MemoryRow';
import { t } from './messages';
import { LiveProgress } from './progress';

export function MemoryList({ query }: { query: ReturnType<typeof useApiPages<'GET /memories'>> }) {
  const rows = useMemo(() => query.data?.pages.flatMap(({ memories }) => memories) ?? [], [query.data]);
  const { ids, toggle, replace } = useSelection(rows);
  // Only what the list still shows counts as selected, so a change of filter never leaves hidden rows to act on.
  const selected = useMemo(() => rows.filter(({ id }) => ids.has(id)), [rows, ids]);
  async function everyId() {
    let list: Pick<typeof query, 'data' | 'hasNextPage'> = query;
    while (list.hasNextPage) list = await query.fetchNextPage({ throwOnError: true });
    return list.data?.pages.flatMap(({ memories }) => memories.map(({ id }) => id)) ?? [];
  }
  return (
    <>
      <SelectionBar
        texts={t}
        selection={{ ids: new Set(selected.map(({ id }) => id)), replace }}
        everyId={everyId}
        actions={[
          { label: t.collections, icon: FolderPlus, run: () => void chooseCollections(selected) },
          { label: t.remove, icon: Trash2, run: moveToBin },
        ]}
      />
      <VirtualList
        label={t.library}
        rows={rows}
        total={query.data?.pages[0]?.total}
        rowHeight={ROW_HEIGHT}
        query={query}
        watch={(shown) => <LiveProgress rows={shown} />}
      >
        {(memory) => <MemoryRow memory={memory} selected={ids.has(memory.id)} onToggle={toggle} />}
      </VirtualList>
    </>
  );
}
