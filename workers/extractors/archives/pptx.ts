import { posix } from 'node:path';
import type { Page } from '../../../src/library/page.js';
import { MAX_PAGES } from '../../../src/platform/limits.js';
import { clip } from '../../../src/platform/text.js';
import { oneLine } from '../clean.js';
import type { Extraction, Source } from '../extraction.js';
import { checkCount } from '../refusals.js';
import { HEADING_LENGTH } from '../sections.js';
import {
  all,
  localName,
  officeTitle,
  openParts,
  type Parts,
  resolvePart,
  textIn,
  type XmlElement,
  type XmlParent,
} from './parts.js';

const PRESENTATION = 'ppt/presentation.xml';
const FURNITURE = ['sldNum', 'dt', 'ftr', 'hdr'];

/** A page is a slide and its speaker notes. File names follow neither's order, so both are found by relationship. */
export function read({ bytes }: Source): Extraction {
  const parts = openParts(bytes);
  const targets = new Map(relationships(parts, PRESENTATION).map(({ id, part }) => [id, part]));
  const slides = all(parts.xml(PRESENTATION), 'sldId').flatMap(({ attribs }) => targets.get(attribs['r:id']) ?? []);
  checkCount(slides.length, MAX_PAGES, 'slides');
  const pages = slides.map((slide) => readSlide(parts, slide));
  const mediaType = 'application/vnd.openxmlformats-officedocument.presentationml.presentation';
  return { kind: 'slides', mediaType, title: officeTitle(parts), pages };
}

function relationships(parts: Parts, from: string) {
  const file = `${posix.dirname(from)}/_rels/${posix.basename(from)}.rels`;
  return all(parts.xml(file), 'Relationship').map(({ attribs }) => ({
    id: attribs.Id,
    type: posix.basename(attribs.Type ?? ''),
    part: resolvePart(from, attribs.Target),
  }));
}

function readSlide(parts: Parts, name: string): Page {
  const slide = parts.xml(name);
  const related = relationships(parts, name);
  const linesOf = (type: string) => related.flatMap((each) => (each.type === type ? lines(parts.xml(each.part)) : []));
  const title = all(slide, 'sp').find((shape) => /^(title|ctrTitle)$/.test(placeholder(shape)));
  const heading = title && lines(title).join(' ');
  const text = [heading, ...lines(slide, title), ...linesOf('diagramData'), ...linesOf('notesSlide')];
  return { text: text.filter(Boolean).join('\n'), heading: heading ? clip(heading, HEADING_LENGTH) : undefined };
}

const placeholder = (shape: XmlElement) => all(shape, 'ph')[0]?.attribs.type ?? '';

/** A line for each paragraph and each row of a table, however deep in groups. */
function lines(parent: XmlParent, skipped?: XmlElement): string[] {
  return parent.children.flatMap((node) => {
    if (!('attribs' in node) || node === skipped) return [];
    const name = localName(node);
    if (name === 'Fallback' || (name === 'sp' && FURNITURE.includes(placeholder(node)))) return [];
    if (name === 'p') return words(node).split('\v').map(oneLine).filter(Boolean);
    if (name !== 'tr') return lines(node, skipped);
    const cells = all(node, 'tc').map((cell) => lines(cell).join(' '));
    return cells.filter(Boolean).join('\t') || [];
  });
}

function words(parent: XmlParent): string {
  const runs = parent.children.map((node) => {
    if (!('attribs' in node)) return '';
    const name = localName(node);
    if (name === 't') return textIn(node);
    if (name === 'Fallback') return '';
    return name === 'br' ? '\v' : words(node);
  });
  return runs.join('');
}
