import { decode } from '../../src/platform/decode.js';
import type { Extraction, LinkList, Source } from './extraction.js';

export async function read(source: Source): Promise<Extraction | LinkList> {
  const text = decode(source.bytes, source.contentType);
  if (/^\s*WEBVTT|^\s*\d+\s+[\d:,.]+ *-->/.test(text))
    return (await import('./video/captions.js')).readCaptions({ ...source, text });
  return (await import('./text.js')).readText({ ...source, text });
}
