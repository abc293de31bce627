import { Box, Button, Stack, Tabs, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { lazy, Suspense, useCallback, useState } from 'react';
import { api } from '../api/client';
import { ItemCard } from '../items/ItemCard';
import { openItem } from '../items/ItemDialog';
import { type Item, placeIn } from '../items/item';
import { TypeLabel } from '../items/TypeLabel';
import { Excerpt, useHits } from '../search/hits';
import search from '../search/search.module.css';
import { TypedFilter } from '../ui/FilterField';
import { Loaded, Loading } from '../ui/Loaded';
import { notifyError } from '../ui/notify';
import { Contents, type Heading } from './Contents';
import { t } from './messages';
import css from './reader.module.css';
import { type Target, targetOf, useReading } from './reading';

const PageCards = lazy(() => import('../cards/PageCards'));
const CardCoverage = lazy(() => import('../cards/CardCoverage'));

/** Each row is a few controls: past this many, only those around the current page are listed. */
const MOST_ITEMS = 150;

interface Props {
  page: number;
  onGo(target: Target): void;
}

function Items({ page, onGo }: Props) {
  const { items, edition } = useReading();
  const show = useCallback((item: Item) => onGo(targetOf(item)), [onGo]);
  const here = items.findLastIndex((item) => (item.page ?? 0) <= page);
  const from = Math.max(0, Math.min(here - MOST_ITEMS / 2, items.length - MOST_ITEMS));
  const add = () => openItem({ memoryId: edition.id, revision: edition.revision, page, text: '' });
  return (
    <>
      <Button variant="default" fullWidth leftSection={<Plus size={16} />} onClick={add}>
        {t.addItem}
      </Button>
      {items.slice(from, from + MOST_ITEMS).map((item) => (
        <ItemCard key={item.id} item={item} onShow={show} />
      ))}
      {!items.length && (
        <Text size="sm" c="dimmed" ta="center" p="lg">
          {t.noItems}
        </Text>
      )}
    </>
  );
}

function Find({ query, onType, onGo }: { query: string; onType(query: string): void; onGo: Props['onGo'] }) {
  const found = useHits({ query, memoryId: useReading().memory.id });
  const open = (id: string) => api('GET /passages/:id', { id }).then((passage) => onGo(targetOf(passage)), notifyError);
  return (
    <>
      <TypedFilter label={t.findHere} value={query} onChange={onType} />
      {query.trim() && (
        <Loaded query={found}>
          {({ hits }) =>
            hits.length ? (
              hits.map((hit) => (
                <button key={hit.id} type="button" className={search.hit} onClick={() => open(hit.id)}>
                  <Box component="span" miw={0}>
                    <Text span size="sm" fw={600}>
                      {hit.type !== 'content' && <TypeLabel type={hit.type} />} {placeIn(hit)}
                    </Text>
                    <Excerpt hit={hit} />
                  </Box>
                </button>
              ))
            ) : (
              <Text size="sm" c="dimmed" ta="center" p="lg">
                {t.nothingFound}
              </Text>
            )
          }
        </Loaded>
      )}
    </>
  );
}

/** Beside the pages: the memory's items, its cards, its contents, and a search within it. */
export function Panel({ page, onGo, bookmarks }: Props & { bookmarks: Heading[] }) {
  const { memory, target } = useReading();
  const [query, setQuery] = useState('');
  return (
    <Tabs defaultValue="items" keepMounted={false} classNames={{ root: css.tabs, panel: css.tab }}>
      <Tabs.List grow>
        <Tabs.Tab value="items">{t.items}</Tabs.Tab>
        <Tabs.Tab value="cards">{t.cards}</Tabs.Tab>
        <Tabs.Tab value="contents">{t.contents}</Tabs.Tab>
        <Tabs.Tab value="find">{t.find}</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="items">
        <Items page={page} onGo={onGo} />
      </Tabs.Panel>
      <Tabs.Panel value="cards">
        <Suspense fallback={<Loading />}>
          <Stack>
            <PageCards memoryId={memory.id} page={page} />
            <CardCoverage memoryId={memory.id} pages={memory.pages} onOpenPage={(page) => onGo({ page })} />
          </Stack>
        </Suspense>
      </Tabs.Panel>
      <Tabs.Panel value="contents" px="xs">
        <Contents bookmarks={bookmarks} onPage={(page) => onGo({ page, revision: target.revision })} />
      </Tabs.Panel>
      <Tabs.Panel value="find">
        <Find query={query} onType={setQuery} onGo={onGo} />
      </Tabs.Panel>
    </Tabs>
  );
}
