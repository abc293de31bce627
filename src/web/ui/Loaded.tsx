import { Button, Center, Loader } from '@mantine/core';
import { CloudAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { explain } from '../api/errors';
import { words } from '../language/words';
import { Empty } from './Empty';

export function Loading() {
  return (
    <Center py={80} role="status" aria-label={words.loading} className="late">
      <Loader size="sm" />
    </Center>
  );
}

export function Failure({ error, retry }: { error: unknown; retry(): unknown }) {
  return (
    <div role="alert">
      <Empty icon={CloudAlert} title={explain(error)}>
        <Button variant="default" onClick={() => retry()}>
          {words.retry}
        </Button>
      </Empty>
    </div>
  );
}

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's data, or that it is on its way, or why it failed. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: Props<Data>) {
  if (data !== undefined) return children(data);
  return error ? <Failure error={error} retry={refetch} /> : <Loading />;
}
