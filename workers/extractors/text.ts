import { clean } from './clean.js';
import type { Extraction, TextSource } from './extraction.js';
import { cut } from './sections.js';

/** A form feed ends a page, as `pdftotext` writes it. With none, the text is flowing. */
export function readText(source: TextSource): Extraction {
  const text = clean(source.text);
  const pages = text.includes('\f') ? text.split('\f').map((page) => page.trim()) : cut(text);
  if (pages.at(-1) === '') pages.pop();
  return { kind: 'text', mediaType: 'text/plain', pages: pages.map((page) => ({ text: page })) };
}
