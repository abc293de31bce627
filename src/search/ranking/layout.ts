import type { Sheet } from '../sheets.js';
import type { Sentence } from './reading.js';

// What a book's layout says. These scores are set, not fitted: the questions' pages were all plain paragraphs.
const LISTING_SCORE = -9;
const HEADING_SCORE = 4;
const HEADING_WORDS = 10;

/** A page number after dot leaders, or at the end of a line that is not a sentence. */
const ENTRY = /[.·…] ?[.·…] ?[.·…] ?(?:\d{1,4}|[ivx]{1,6})\b| \d{1,4}(?:[,–-] ?\d{1,4}){0,12}$/gm;
const LEAST_ENTRIES = 5;
const LONGEST_MEAN_ENTRY = 200;

/** A table of contents or an index names every subject of its book, and explains none. */
export function listingScore({ text, start, end }: Sheet) {
  const entries = text.slice(start, end).match(ENTRY)?.length ?? 0;
  return entries >= LEAST_ENTRIES && entries * LONGEST_MEAN_ENTRY >= end - start ? LISTING_SCORE : 0;
}

/** A short line that is no sentence heads what follows. It counts the more, the more it and the query are the same. */
export function headingScore({ text }: Sheet, { start, end, first, last, occurrences }: Sentence, queryShare: number) {
  const words = last - first;
  if (!queryShare || words > HEADING_WORDS || text[end] !== '\n' || (start > 0 && text[start - 1] !== '\n')) return 0;
  if (!/^[\p{Lu}\d].*[\p{L}\d]$/u.test(text.slice(start, end))) return 0;
  return HEADING_SCORE * queryShare ** 2 * Math.min(1, (occurrences.length + 1) / words);
}
