import type { Caller } from '../access/caller.js';
import type { Citation } from '../library/citation.js';
import { boundary, sentences, trim } from './analysis/sentences.js';
import { type Span, tokenize } from './analysis/tokens.js';
import type { SearchServices } from './engine.js';
import { parseQuery } from './query.js';
import { findExactly, findRoughly } from './quotation.js';
import { EXCERPT_LENGTH } from './ranking/excerpts.js';
import { retrieve } from './retrieve.js';
import { locate, type Sheet, seams } from './sheets.js';

const PAGES = 16;
/** The share of a quotation's words that must stand in order in one passage. */
const LEAST_SHARE = 0.7;
const SEAM_LENGTH = 2 * EXCERPT_LENGTH;

export interface Verification {
  verdict: 'exact' | 'approximate' | 'absent';
  memoryId?: string;
  /** The true wording, in its whole sentences where they fit. */
  text?: string;
  /** Of the page where the wording starts. */
  citation?: Citation;
}

/** Text to look in. It starts at `offset` in the sheet's text, and may run on into the next page. */
interface Stretch {
  sheet: Sheet;
  offset: number;
  text: string;
}

function stretchesOf(sheets: Sheet[]): Stretch[] {
  const own = sheets.map((sheet) => ({ sheet, offset: sheet.start, text: sheet.text.slice(sheet.start, sheet.end) }));
  const across = seams(own).flatMap(([{ sheet }, { text: next }]) => {
    const offset = boundary(sheet.text, Math.max(sheet.start, sheet.end - SEAM_LENGTH), sheet.end);
    const tail = sheet.text.slice(offset).trimEnd();
    const head = next.slice(0, boundary(next, Math.min(next.length, SEAM_LENGTH), 0)).trimStart();
    // A hyphen at the foot of a page may belong to the word, or only to the break.
    const joined = /\p{L}-$/u.test(tail) ? [tail + head, tail.slice(0, -1) + head] : [`${tail} ${head}`];
    return joined.map((text) => ({ sheet, offset, text }));
  });
  // A source's own words come before a note that quotes them.
  return [...own, ...across].sort((a, b) => Number(Boolean(a.sheet.item)) - Number(Boolean(b.sheet.item)));
}

/** The sentences around a span, which show a "not" that a quotation starts just after. */
function inContext(text: string, span: Span): Span {
  const touched = sentences(text).filter(({ start, end }) => end > span.start && start < span.end);
  let [start, end] = [touched[0]?.start ?? span.start, touched.at(-1)?.end ?? span.end];
  if (end - start > EXCERPT_LENGTH)
    start = boundary(text, Math.min(span.start, Math.max(start, span.end - EXCERPT_LENGTH)), span.start);
  if (end - start > EXCERPT_LENGTH) end = boundary(text, start + EXCERPT_LENGTH, start + 1);
  return trim(text, { start, end });
}

/** Whether a quotation stands in what the caller may read. */
export async function verifyQuotation(
  services: SearchServices,
  caller: Caller,
  { text, memoryId }: { text: string; memoryId?: string },
): Promise<Verification> {
  const quotation = text.trim().replace(/^["“«]([^"“”«»]*)["”»]$/, '$1');
  const query = parseQuery(quotation);
  const { sheets } = await retrieve(services, caller, { ...query, phrases: [query.tokens] }, { memoryId }, PAGES);

  function answer(verdict: Verification['verdict'], { sheet, offset, text: found }: Stretch, span: Span) {
    const { start, end } = inContext(found, span);
    const onPage = { start: offset + start, end: Math.min(sheet.end, offset + end) };
    const { citation } = locate(services.settings.publicUrl, caller, sheet, onPage);
    return { verdict, memoryId: sheet.memory.id, text: found.slice(start, end), citation };
  }

  const close = stretchesOf(sheets)
    .map((stretch) => ({ stretch, rough: findRoughly(tokenize(stretch.text), query.tokens) }))
    .filter(({ rough }) => rough.share >= LEAST_SHARE)
    .sort((a, b) => b.rough.score - a.rough.score);
  for (const { stretch } of close) {
    const span = findExactly(stretch.text, quotation);
    if (span) return answer('exact', stretch, span);
  }
  return close[0] ? answer('approximate', close[0].stretch, close[0].rough) : { verdict: 'absent' };
}
