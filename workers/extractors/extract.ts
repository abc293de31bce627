import { LembraError } from '../../src/platform/errors.js';
import type { Threads } from '../../src/platform/threads.js';
import type { Extraction, LinkList, Source } from './extraction.js';
import type { read } from './formats.js';

export interface ExtractOptions {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** Reads a source of any kind. This runs on the API's thread, and only hands the work to `threads`. */
export async function extract(
  threads: Threads,
  source: Source,
  { signal, onProgress }: ExtractOptions,
): Promise<Extraction | LinkList> {
  const result = await threads.run<typeof read>('workers/extractors/formats.js', 'read', source, { signal });
  if ('pages' in result && !result.pages.some((page) => page.text || page.needsOcr)) {
    throw new LembraError('empty_source', 'There is no text in this source.');
  }
  onProgress(1);
  return result;
}
