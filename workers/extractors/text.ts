import { MAX_SECTIONS } from '../../src/platform/limits.js';
import { clean } from './clean.js';
import type { Extraction, TextSource } from './extraction.js';
import { checkCount } from './refusals.js';
import { cut } from './sections.js';

/** A form feed ends a page, as `pdftotext` writes it. With none, the text is flowing. */
export function read(source: TextSource): Extraction {
  const text = clean(source.text);
  const pages = text.includes('\f') ? text.split('\f').map((page) => page.trim()) : cut(text);
  if (pages.at(-1) === '') pages.pop();
  checkCount(pages.length, MAX_SECTIONS, 'pages');
  return { kind: 'text', mediaType: 'text/plain', pages: pages.map((page) => ({ text: page })) };
}
