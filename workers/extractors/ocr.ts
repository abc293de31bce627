import { randomUUID } from 'node:crypto';
import type { Threads } from '../../src/platform/threads.js';
import type { Source } from './extraction.js';
import type { readPage } from './scans/read-page.js';

/** Each holds an engine of its own, of some 300 MB. */
const MOST_AT_ONCE = 2;

/**
 * The text of the pages that `extract` marked `needsOcr`, in the order given; empty where nothing is legible.
 * Each page is one task and one thread is left free, so other imports get their turns.
 */
export async function* readScannedPages(
  threads: Threads,
  source: Source,
  pages: number[],
  { signal }: { signal: AbortSignal },
): AsyncIterable<{ page: number; text: string }> {
  const reading = { id: randomUUID(), source };
  const atOnce = Math.max(1, Math.min(MOST_AT_ONCE, threads.size - 1));
  const read = async (page: number) => {
    const module = 'workers/extractors/scans/read-page.js';
    return { page, text: await threads.run<typeof readPage>(module, 'readPage', { ...reading, page }, { signal }) };
  };
  for (let at = 0; at < pages.length; at += atOnce) yield* await Promise.all(pages.slice(at, at + atOnce).map(read));
}
