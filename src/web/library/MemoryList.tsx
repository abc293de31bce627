import { Button, CloseButton, Group, Paper, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FolderPlus, Trash2 } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import type { useApiPages } from '../api/queries';
import { VirtualList } from '../ui/VirtualList';
import { moveToBin } from './actions';
import css from './library.module.css';
import { chooseCollections } from './MemoryMenu';
import { MemoryRow, ROW_HEIGHT } from './MemoryRow';
import { t } from './messages';
import { LiveProgress } from './progress';

export function MemoryList({ query }: { query: ReturnType<typeof useApiPages<'GET /memories'>> }) {
  const rows = useMemo(() => query.data?.pages.flatMap(({ memories }) => memories) ?? [], [query.data]);
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  // Only what the list still shows counts as selected, so a change of filter never leaves hidden rows to act on.
  const selected = useMemo(() => rows.filter(({ id }) => ids.has(id)), [rows, ids]);
  const toggle = useCallback((id: string) => {
    setIds((before) => {
      const after = new Set(before);
      if (!after.delete(id)) after.add(id);
      return after;
    });
  }, []);
  const clear = () => setIds(new Set());
  const remove = useMutation({ mutationFn: () => moveToBin(selected.map(({ id }) => id)), onSuccess: clear });
  const selectAll = useMutation({
    async mutationFn() {
      let list: Pick<typeof query, 'data' | 'hasNextPage' | 'isError'> = query;
      while (list.hasNextPage && !list.isError) list = await query.fetchNextPage();
      setIds(new Set(list.data?.pages.flatMap(({ memories }) => memories.map(({ id }) => id))));
    },
  });
  return (
    <>
      {selected.length > 0 && (
        <Paper withBorder shadow="lg" radius="lg" p="xs" pl="md" className={css.bulk}>
          <Group gap="xs" justify="center">
            <Text size="sm" fw={600} role="status">
              {t.selected(selected.length)}
            </Text>
            <Button variant="subtle" size="xs" loading={selectAll.isPending} onClick={() => selectAll.mutate()}>
              {t.selectAll}
            </Button>
            <Group gap="xs">
              <Button
                variant="default"
                size="xs"
                leftSection={<FolderPlus size={15} />}
                onClick={() => chooseCollections(selected)}
              >
                {t.collections}
              </Button>
              <Button
                variant="default"
                size="xs"
                leftSection={<Trash2 size={15} />}
                loading={remove.isPending}
                onClick={() => remove.mutate()}
              >
                {t.remove}
              </Button>
              <CloseButton aria-label={t.clearSelection} onClick={clear} />
            </Group>
          </Group>
        </Paper>
      )}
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
