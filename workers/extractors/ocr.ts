import type { Threads } from '../../src/platform/threads.js';
import type { Source } from './extraction.js';

/** The text of the pages that `extract` marked `needsOcr`. */
export async function* readScannedPages(
  _threads: Threads,
  _source: Source,
  pages: number[],
  _options: { signal: AbortSignal },
): AsyncIterable<{ page: number; text: string }> {
  for (const page of pages) yield { page, text: '' };
}
