import { Anchor, Button, Group, Menu } from '@mantine/core';
import { FolderX, LibraryBig, Pencil, Plus, Trash2 } from 'lucide-react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { useApi, useApiPages } from '../api/queries';
import { DropTarget, openImportDialog } from '../imports/DropTarget';
import { UploadList } from '../imports/UploadList';
import { ActionsMenu } from '../ui/ActionsMenu';
import { Empty } from '../ui/Empty';
import { TypedFilter } from '../ui/FilterField';
import { useFilters } from '../ui/filters';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { deleteCollection, renameCollection } from './actions';
import { FirstSteps } from './FirstSteps';
import { MemoryList } from './MemoryList';
import type { Memory } from './memory';
import { t } from './messages';
import { useImportCounts } from './progress';
import { type SourceFilter, SourceFilters } from './SourceFilters';

function LibraryMenu({ collection }: { collection?: Memory['collections'][number] }) {
  return (
    <ActionsMenu framed label={t.actions(collection?.name ?? t.library)}>
      {collection && (
        <>
          <Menu.Item leftSection={<Pencil size={16} />} onClick={() => renameCollection(collection)}>
            {t.renameCollection}
          </Menu.Item>
          <Menu.Item
            leftSection={<FolderX size={16} />}
            onClick={async () => (await deleteCollection(collection)) && navigate('/')}
          >
            {t.deleteCollection}
          </Menu.Item>
          <Menu.Divider />
        </>
      )}
      <Menu.Item leftSection={<Trash2 size={16} />} component={Link} href="/bin">
        {t.bin}
      </Menu.Item>
    </ActionsMenu>
  );
}

function Counts({ total, onlyFailed }: { total: number; onlyFailed: boolean }) {
  const { importing, failed } = useImportCounts();
  return (
    <>
      {onlyFailed ? t.failed(total) : t.memories(total)}
      {importing > 0 && ` · ${t.importing(importing)}`}
      {(failed > 0 || onlyFailed) && (
        <>
          {' · '}
          <Anchor component={Link} href={onlyFailed ? '/' : '/?status=failed'} inherit underline="always">
            {onlyFailed ? t.showAll : t.failed(failed)}
          </Anchor>
        </>
      )}
    </>
  );
}

export function LibraryPage() {
  const [filters, change] = useFilters<SourceFilter & { q: string; status: 'failed' }>();
  const collection = useApi('GET /collections', {}).data?.collections.find(({ id }) => id === filters.collection);
  const query = useApiPages('GET /memories', {
    query: filters.q,
    collectionId: filters.collection,
    order: filters.collection ? 'collection' : undefined,
    source: filters.source,
    statuses: filters.status && [filters.status],
    limit: 200,
  });
  const total = query.data?.pages[0]?.total;
  const narrowed = Boolean(filters.q || filters.source || filters.status);
  const isNew = total === 0 && !narrowed && !filters.collection && !query.isPlaceholderData;
  return (
    <Page
      title={collection?.name ?? t.library}
      subtitle={total !== undefined && <Counts total={total} onlyFailed={Boolean(filters.status)} />}
      actions={
        <>
          <Button leftSection={<Plus size={18} />} onClick={() => openImportDialog(collection?.name)}>
            {t.import}
          </Button>
          <LibraryMenu collection={collection} />
        </>
      }
    >
      <DropTarget collection={collection?.name} />
      <UploadList />
      {query.data && !isNew && (
        <Group gap="xs" mb="sm">
          <TypedFilter label={t.byTitle} flex="100 1 16rem" value={filters.q} onChange={(q) => change({ q })} />
          <SourceFilters filters={filters} onChange={change} />
        </Group>
      )}
      <Loaded query={query}>
        {() => {
          if (isNew) return <FirstSteps />;
          if (total) return <MemoryList query={query} />;
          return (
            <Empty icon={LibraryBig} title={t.noMatch} text={narrowed ? t.noMatchHint : t.emptyCollection}>
              <Button variant="default" component={Link} href="/">
                {t.showAll}
              </Button>
            </Empty>
          );
        }}
      </Loaded>
    </Page>
  );
}
