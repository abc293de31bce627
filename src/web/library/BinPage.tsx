import { ActionIcon, Button } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { useApiPages } from '../api/queries';
import { Empty } from '../ui/Empty';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { VirtualList } from '../ui/VirtualList';
import { deleteForGood, restore } from './actions';
import { BinnedRow, ROW_HEIGHT } from './MemoryRow';
import { t } from './messages';

export default function BinPage() {
  const query = useApiPages('GET /memories', { view: 'bin' });
  const rows = query.data?.pages.flatMap(({ memories }) => memories) ?? [];
  const emptying = rows.length > 0 && (
    <Button variant="default" onClick={() => deleteForGood()}>
      {t.emptyBin}
    </Button>
  );
  return (
    <Page title={t.bin} subtitle={t.binHint} actions={emptying}>
      <Loaded query={query}>
        {({ pages }) =>
          rows.length ? (
            <VirtualList label={t.bin} rows={rows} total={pages[0]?.total} rowHeight={ROW_HEIGHT} query={query}>
              {(memory) => (
                <BinnedRow memory={memory}>
                  <Button variant="default" size="xs" onClick={() => restore([memory.id])}>
                    {t.restore}
                  </Button>
                  <ActionIcon
                    aria-label={t.deleteForGood}
                    title={t.deleteForGood}
                    onClick={() => deleteForGood(memory)}
                  >
                    <Trash2 size={17} />
                  </ActionIcon>
                </BinnedRow>
              )}
            </VirtualList>
          ) : (
            <Empty icon={Trash2} title={t.binIsEmpty} />
          )
        }
      </Loaded>
    </Page>
  );
}
