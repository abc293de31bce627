import { afterAll } from 'vitest';
import { Threads } from '../../../src/platform/threads.js';
import { extract } from '../../../workers/extractors/extract.js';

/** `extract` on real threads, for all the tests of a file. */
export function startReader(size = 1) {
  const threads = new Threads(size);
  afterAll(() => threads.close());
  const signal = new AbortController().signal;
  const read = (content, about = {}, options = {}): Promise<any> =>
    extract(threads, { bytes: Buffer.from(content), name: 'file', ...about }, { signal, onProgress() {}, ...options });
  const texts = async (content, about = {}) => (await read(content, about)).pages.map(({ text }) => text);
  return { threads, signal, read, texts };
}
