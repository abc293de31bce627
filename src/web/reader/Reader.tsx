import { Anchor, Drawer, Text } from '@mantine/core';
import { useDocumentTitle, useLocalStorage, useMediaQuery } from '@mantine/hooks';
import { lazy, Suspense, useCallback, useEffect, useMemo, useState } from 'react';
import { useApiPages } from '../api/queries';
import { UploadList } from '../imports/UploadList';
import { ImportState } from '../library/ImportState';
import type { Memory } from '../library/memory';
import { Loaded, Loading } from '../ui/Loaded';
import type { Heading } from './Contents';
import { rememberPage } from './last-page';
import { t } from './messages';
import { Panel } from './Panel';
import { Player, type Playing, youtubeId } from './Player';
import css from './reader.module.css';
import { ReadingContext, type Target, useBatch } from './reading';
import { SelectionMenu } from './SelectionMenu';
import { TextView } from './TextView';
import { Toolbar } from './Toolbar';

const PdfView = lazy(() => import('./pdf/PdfView'));

/** All of a memory's items, in reading order. */
function useItems(memoryId: string) {
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = useApiPages('GET /items', { memoryId, limit: 500 });
  useEffect(() => {
    if (hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);
  return useMemo(() => {
    const items = data?.pages.flatMap((page) => page.items) ?? [];
    return items.sort((a, b) => (a.page ?? 0) - (b.page ?? 0) || (a.span?.start ?? 0) - (b.span?.start ?? 0));
  }, [data]);
}

export function Reader({ memory, start }: { memory: Memory; start: Target }) {
  useDocumentTitle(`${memory.title} · Lembra`);
  const [target, setTarget] = useState(start);
  const [page, setPage] = useState(start.page);
  /** `only text` is for a PDF that could not be opened. */
  const [view, setView] = useState<'pages' | 'text' | 'only text'>('pages');
  const asText = view !== 'pages';
  const [zoom, setZoom] = useState(1);
  const [bookmarks, setBookmarks] = useState<Heading[]>([]);
  const [playing, setPlaying] = useState<Playing>();
  const wide = useMediaQuery('(min-width: 62em)', false, { getInitialValueInEffect: false });
  const [docked, setDocked] = useLocalStorage({
    key: 'lembra-panel',
    defaultValue: true,
    getInitialValueInEffect: false,
  });
  const [drawer, setDrawer] = useState(false);
  useEffect(() => rememberPage(memory.id, page), [memory.id, page]);

  const revision = target.revision ?? memory.revision;
  const edition = useMemo(() => ({ id: memory.id, revision }), [memory.id, revision]);
  const facts = useBatch(edition, start.page);
  const items = useItems(memory.id);
  const videoId = youtubeId(memory.url);
  const reading = useMemo(() => {
    const play = videoId ? (seconds: number) => setPlaying({ seconds, askedAt: Date.now() }) : undefined;
    return { memory, edition, target, items, play };
  }, [memory, edition, target, items, videoId]);

  const go = useCallback((next: Target) => {
    setTarget(next);
    setPage(next.page);
    setDrawer(false);
  }, []);
  const toPage = (page: number) => go({ page, revision: target.revision });
  function switchView(text: boolean) {
    if (page !== target.page) toPage(page);
    setView(text ? 'text' : 'pages');
  }
  const isPdf = facts.data?.mediaType === 'application/pdf';
  const panel = <Panel page={page} onGo={go} bookmarks={bookmarks} />;
  return (
    <ReadingContext value={reading}>
      <div className={css.reader}>
        <Toolbar
          page={page}
          total={facts.data?.total ?? memory.pages}
          onPage={toPage}
          pdf={isPdf ? { asText, setAsText: switchView, zoom, setZoom } : undefined}
          panelOpen={wide ? docked : drawer}
          onPanel={() => (wide ? setDocked(!docked) : setDrawer(true))}
        />
        <div className={css.notices}>
          <UploadList />
          <ImportState memory={memory} />
          {revision !== memory.revision && (
            <Text size="sm">
              {t.earlier}{' '}
              <Anchor
                component="button"
                inherit
                underline="always"
                onClick={() => go({ page: Math.min(page, memory.pages) })}
              >
                {t.openCurrent}
              </Anchor>
            </Text>
          )}
        </div>
        <main className={css.main}>
          {videoId && <Player videoId={videoId} playing={playing} />}
          <Suspense fallback={<Loading />}>
            <Loaded query={facts}>
              {({ total }) =>
                isPdf && view !== 'only text' ? (
                  <PdfView
                    key={revision}
                    total={total}
                    onPage={setPage}
                    asText={asText}
                    zoom={zoom}
                    onBookmarks={setBookmarks}
                    onUnavailable={() => setView('only text')}
                  />
                ) : (
                  <TextView key={revision} total={total} onPage={setPage} />
                )
              }
            </Loaded>
          </Suspense>
          <SelectionMenu />
        </main>
        {wide && docked && (
          <aside aria-label={t.panel} className={css.side}>
            {panel}
          </aside>
        )}
      </div>
      {!wide && (
        <Drawer
          opened={drawer}
          onClose={() => setDrawer(false)}
          position="bottom"
          size="80%"
          title={memory.title}
          classNames={{ body: css.drawer, title: css.title }}
        >
          {panel}
        </Drawer>
      )}
    </ReadingContext>
  );
}
