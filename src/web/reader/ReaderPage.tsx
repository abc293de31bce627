import { Button } from '@mantine/core';
import { BookX, Hourglass, Trash2 } from 'lucide-react';
import { useEffect } from 'react';
import { Link, useSearchParams } from 'wouter';
import { ApiError } from '../api/errors';
import { refresh, useApi } from '../api/queries';
import { restore } from '../library/actions';
import { ImportState } from '../library/ImportState';
import { isImporting } from '../library/memory';
import { t as library } from '../library/messages';
import { POLL_MS } from '../library/progress';
import { Empty } from '../ui/Empty';
import { Failure, Loading } from '../ui/Loaded';
import { lastPage } from './last-page';
import { t } from './messages';
import { Reader } from './Reader';
import { type Target, targetOf } from './reading';

const toLibrary = (
  <Button variant="default" component={Link} href="/">
    {t.toLibrary}
  </Button>
);

function Absent({ query: { error, refetch } }: { query: { error: Error | null; refetch(): unknown } }) {
  if (!error) return <Loading />;
  if (!(error instanceof ApiError) || error.code !== 'not_found') return <Failure error={error} retry={refetch} />;
  return (
    <Empty icon={BookX} title={t.gone} text={t.goneHint}>
      {toLibrary}
      <Button variant="default" component={Link} href="/bin">
        {t.openBin}
      </Button>
    </Empty>
  );
}

function OpenMemory({ id, start }: { id: string; start: Target }) {
  const query = useApi(
    'GET /memories/:id',
    { id },
    { refetchInterval: ({ state }) => (state.data && isImporting(state.data) ? POLL_MS : false) },
  );
  const memory = query.data;
  const importing = memory && isImporting(memory);
  // The end of an import brings the text of scanned pages, and moves items to a new edition.
  useEffect(() => (importing ? () => void refresh('GET /memories/:id/pages', 'GET /items') : undefined), [importing]);
  if (!memory) return <Absent query={query} />;
  if (memory.deletedAt) {
    return (
      <Empty icon={Trash2} title={t.inBin} text={memory.title}>
        <Button onClick={() => restore([id])}>{library.restore}</Button>
        {toLibrary}
      </Empty>
    );
  }
  if (!memory.revision) {
    return (
      <Empty icon={Hourglass} title={memory.title}>
        <ImportState memory={memory} />
        {toLibrary}
      </Empty>
    );
  }
  return <Reader memory={memory} start={start.revision ? start : { page: Math.min(start.page, memory.pages) }} />;
}

/** `/r/ID`, where every citation leads: a passage's address or an item's id. */
function Cited({ id }: { id: string }) {
  // Never from the cache, since an item moves when its memory gets a new edition.
  const query = useApi('GET /passages/:id', { id }, { gcTime: 0 });
  return query.data ? <OpenMemory id={query.data.memoryId} start={targetOf(query.data)} /> : <Absent query={query} />;
}

export default function ReaderPage({
  params: { passage, memory = '' },
}: {
  params: Record<string, string | undefined>;
}) {
  const asked = Math.floor(Number(useSearchParams()[0].get('page')));
  if (passage) return <Cited key={passage} id={passage} />;
  return <OpenMemory key={`${memory} ${asked}`} id={memory} start={{ page: asked > 0 ? asked : lastPage(memory) }} />;
}
