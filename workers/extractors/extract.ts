import { LembraError } from '../../src/platform/errors.js';
import type { Threads } from '../../src/platform/threads.js';
import type { Extraction, ExtractOptions, LinkList, Source } from './extraction.js';
import type { readSource } from './formats.js';
import { extractPdf, isPdf } from './pdf/split.js';

/** Reads a source of any kind. This runs on the API's thread, and only hands the work to `threads`. */
export async function extract(
  threads: Threads,
  source: Source,
  options: ExtractOptions,
): Promise<Extraction | LinkList> {
  if (!source.bytes.length) throw new LembraError('empty_source', 'This file is empty.');
  const result = isPdf(source.bytes)
    ? await extractPdf(threads, source, options)
    : await threads.run<typeof readSource>('workers/extractors/formats.js', 'readSource', source, {
        signal: options.signal,
      });
  if ('pages' in result && !result.pages.some((page) => page.text || page.needsOcr)) {
    throw new LembraError('empty_source', 'There is no text in this source.');
  }
  options.onProgress(1);
  return result;
}
