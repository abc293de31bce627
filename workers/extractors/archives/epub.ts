import type { Page } from '../../../src/library/page.js';
import { LembraError } from '../../../src/platform/errors.js';
import { oneLine } from '../clean.js';
import type { Extraction, Source } from '../extraction.js';
import { damaged } from '../refusals.js';
import { sections } from '../sections.js';
import { statedTitle } from '../titles.js';
import { documentBlocks } from '../web/document.js';
import { all, openParts, type Parts, resolvePart, textIn } from './parts.js';

const LONGEST_CHAPTER_TITLE = 100;

export function read({ bytes }: Source): Extraction {
  const parts = openParts(bytes);
  const packagePath = resolvePart('', all(parts.xml('META-INF/container.xml'), 'rootfile')[0]?.attribs['full-path']);
  if (!parts.has(packagePath)) throw damaged('EPUB');
  const book = parts.xml(packagePath);
  const items = all(book, 'item').map(({ attribs }) => ({ attribs, part: resolvePart(packagePath, attribs.href) }));
  const byId = new Map(items.map(({ attribs, part }) => [attribs.id, part]));
  const spine = new Set(all(book, 'itemref').flatMap(({ attribs }) => byId.get(attribs.idref) ?? []));
  refuseLocked(parts, spine);
  const tables = items.filter(({ attribs }) => /\bnav\b|dtbncx/.test(`${attribs.properties} ${attribs['media-type']}`));
  const contents = new Map(tables.flatMap(({ part }) => tableOfContents(parts, part)).reverse());

  const pages: Page[] = [];
  for (const part of spine) {
    // Many books mark a chapter's title only by pointing at it from their table of contents.
    const blocks = documentBlocks(parts.text(part)).map(({ text, heading, anchor }) => ({
      text,
      heading: heading || (text.length < LONGEST_CHAPTER_TITLE && contents.has(`${part}#${anchor}`)),
    }));
    const chapter = contents.get(part) ?? pages.at(-1)?.heading;
    for (const { text, heading } of sections(blocks)) pages.push({ text, heading: heading ?? chapter });
  }
  return {
    kind: 'document',
    mediaType: 'application/epub+zip',
    title: statedTitle(textIn(all(book, 'title')[0])),
    pages,
  };
}

function refuseLocked(parts: Parts, spine: Set<string>) {
  const encrypted = all(parts.xml('META-INF/encryption.xml'), 'CipherReference');
  if (encrypted.some(({ attribs }) => spine.has(resolvePart('', attribs.URI)))) {
    throw new LembraError('unknown_format', 'This EPUB is locked with DRM, and only its seller’s app can read it.');
  }
}

/** Places and their titles, from EPUB 3's `nav` or EPUB 2's NCX. */
function tableOfContents(parts: Parts, part: string): [string, string][] {
  const table = parts.xml(part);
  const nav = all(table, 'nav').find(({ attribs }) => attribs['epub:type']?.includes('toc'));
  const entries = nav
    ? all(nav, 'a').map((link) => ({ place: link.attribs.href, label: link }))
    : all(table, 'navPoint').map((point) => ({
        place: all(point, 'content')[0]?.attribs.src,
        label: all(point, 'text')[0],
      }));
  return entries.map(({ place, label }) => [resolvePart(part, place), oneLine(textIn(label))]);
}
