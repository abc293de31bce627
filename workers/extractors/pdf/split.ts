import { randomUUID } from 'node:crypto';
import type { Threads } from '../../../src/platform/threads.js';
import type { Extraction, ExtractOptions, Source } from '../extraction.js';
import type { assemble, readBatch, readOutline } from './read.js';

const TASKS = 'workers/extractors/pdf/read.js';
const BATCH_PAGES = 20;
const LIKELY_LONG_BYTES = 200_000;
/** pdf.js keeps every object that it has parsed, so a long book is opened anew after this many pages. */
const ROUND_PAGES = 500;
/** Each thread holds pdf.js and the document's fonts, and the longer the book the less memory is left for that. */
const mostThreads = (pageCount: number) => (pageCount > 1000 ? 2 : 4);

/** Readers accept a little rubbish before the header, but a text that only mentions it is no PDF. */
export function isPdf(bytes: Uint8Array) {
  const text = (part: Uint8Array) => Buffer.from(part).toString('latin1');
  const head = text(bytes.subarray(0, 1024));
  if (head.trimStart().startsWith('%PDF-')) return true;
  return !head.startsWith('PK') && /%PDF-\d/.test(head) && /startxref\s+\d+\s+%%EOF/.test(text(bytes.subarray(-1024)));
}

/** Reads a PDF in batches of pages. Each batch joins the back of the line, so other imports get their turns. */
export async function extractPdf(threads: Threads, source: Source, options: ExtractOptions): Promise<Extraction> {
  const { signal, onProgress } = options;
  const id = randomUUID();
  const readingAt = (page: number) => ({ id, source, round: Math.floor(page / ROUND_PAGES) });
  const open = () => threads.run<typeof readOutline>(TASKS, 'readOutline', readingAt(1), { signal });
  // Loading pdf.js takes as long as reading a hundred pages, so a second thread does not wait for the first to have done it.
  const [outline] = await Promise.all([open(), source.bytes.length > LIKELY_LONG_BYTES && threads.free > 0 && open()]);
  const { pageCount, marked } = outline;
  const total = Math.ceil(pageCount / BATCH_PAGES);
  const batches: string[] = [];
  let [next, done] = [0, 0];
  async function lane() {
    while (next < total) {
      const index = next++;
      const first = index * BATCH_PAGES + 1;
      const batch = { reading: readingAt(first), marked, first, last: Math.min(pageCount, first + BATCH_PAGES - 1) };
      batches[index] = await threads.run<typeof readBatch>(TASKS, 'readBatch', batch, { signal });
      if (next !== Infinity) onProgress(++done / (total + 1));
    }
  }
  await Promise.all(Array.from({ length: Math.min(threads.size, mostThreads(pageCount)) }, lane)).finally(() => {
    // When one lane fails, the others stop.
    next = Infinity;
  });
  return threads.run<typeof assemble>(TASKS, 'assemble', { outline, batches }, { signal });
}
