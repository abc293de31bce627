import { Group, SegmentedControl, Switch } from '@mantine/core';
import { NotebookPen } from 'lucide-react';
import { useApiPages } from '../api/queries';
import { Empty } from '../ui/Empty';
import { useFilters } from '../ui/filters';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { VirtualList } from '../ui/VirtualList';
import { ItemCard } from './ItemCard';
import { ITEM_TYPES, type ItemType } from './item';
import { t } from './messages';

const TYPES = [{ value: '', label: t.all }, ...ITEM_TYPES.map((value) => ({ value, label: t.plurals[value] }))];

export default function ItemsPage() {
  const [{ type, open }, change] = useFilters<{ type: ItemType; open: string }>();
  const query = useApiPages('GET /items', { type, done: type === 'action' && open ? false : undefined, limit: 100 });
  const rows = query.data?.pages.flatMap(({ items }) => items) ?? [];
  return (
    <Page title={t.items}>
      <Group justify="space-between" mb="sm">
        <SegmentedControl
          aria-label={t.type}
          data={TYPES}
          value={type ?? ''}
          onChange={(value) => change({ type: value as ItemType })}
        />
        {type === 'action' && (
          <Switch label={t.hideDone} checked={Boolean(open)} onChange={() => change({ open: open ? '' : '1' })} />
        )}
      </Group>
      <Loaded query={query}>
        {() =>
          rows.length ? (
            <VirtualList label={t.items} rows={rows} rowHeight={120} query={query}>
              {(item) => <ItemCard item={item} />}
            </VirtualList>
          ) : (
            <Empty icon={NotebookPen} title={t.none} text={t.noneHint} />
          )
        }
      </Loaded>
    </Page>
  );
}
