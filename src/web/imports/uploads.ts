import { api, type CallOptions, type Output } from '../api/client';
import { refresh } from '../api/queries';
import { notify } from '../ui/notify';
import { createStore } from '../ui/store';
import { type Chosen, worthImporting } from './folders';
import { t } from './messages';

export interface Upload {
  name: string;
  send(options: CallOptions): Promise<Output<'POST /imports/file'>>;
}
export type Refusal = Upload & { key: number; error: unknown };

const REFRESH_MS = 1000;

/** What is on its way to the server. From there on, a memory's own row shows the progress. */
export const sending = createStore<{ name: string; share: number; waiting: number } | null>(null);
export const refusals = createStore<Refusal[]>([]);

let waiting: Upload[] = [];
let cancel = new AbortController();
let refused = 0;

const showArrivals = () => refresh('GET /memories', 'GET /memories/:id', 'GET /collections');
const holdPage = (event: Event) => event.preventDefault();

/** One at a time, so that a collection gets a folder's files in their order. */
async function sendAll() {
  const duplicates: string[] = [];
  let refreshAt = 0;
  addEventListener('beforeunload', holdPage);
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const upload = next;
    const onProgress = (share: number) => sending.set({ name: upload.name, share, waiting: waiting.length });
    onProgress(0);
    cancel = new AbortController();
    try {
      const { memory, duplicate } = await upload.send({ onProgress, signal: cancel.signal });
      if (duplicate) duplicates.push(memory.title);
    } catch (error) {
      if (!cancel.signal.aborted) refusals.set([...refusals.get(), { ...upload, key: refused++, error }]);
    }
    if (!waiting.length) await showArrivals();
    else if (Date.now() > refreshAt) {
      refreshAt = Number.POSITIVE_INFINITY;
      void showArrivals().then(() => {
        refreshAt = Date.now() + REFRESH_MS;
      });
    }
  }
  sending.set(null);
  removeEventListener('beforeunload', holdPage);
  const [only, ...others] = duplicates;
  if (only) notify(others.length ? t.duplicates(duplicates.length) : t.duplicate(only));
}

export function upload(uploads: Upload[]) {
  waiting = waiting.concat(uploads);
  if (!sending.get()) void sendAll();
}

export function cancelUploads() {
  waiting = [];
  cancel.abort();
}

/** Without a `collection`, the files of a folder go to one that is named after it. */
export function importFiles(files: Chosen[], collection?: string) {
  const wanted = worthImporting(files);
  if (!wanted.length) return notify(t.nothing);
  upload(
    wanted.map(({ file, path }) => {
      const input = { file, collection: collection ?? /^([^/]+)\//.exec(path)?.[1]?.slice(0, 200) };
      return { name: file.name, send: (options) => api('POST /imports/file', input, options) };
    }),
  );
}

export const importLinks = (links: string[], collection?: string) =>
  upload(
    links.map((url) => ({ name: url, send: (options) => api('POST /imports/link', { url, collection }, options) })),
  );
