import type { Sheet } from '../sheets.js';
import type { Sentence } from './reading.js';

// These scores are set, not fitted: few of the questions met a contents page, and none only named a section.
const LISTING_SCORE = -9;
const HEADING_SCORE = 5;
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

/** A short line that is no sentence heads what follows. */
export function isHeading({ text }: Sheet, { start, end, first, last }: Sentence) {
  if (last - first > HEADING_WORDS || text[end] !== '\n' || (start > 0 && text[start - 1] !== '\n')) return false;
  return /^[\p{Lu}\d].*[\p{L}\d]$/u.test(text.slice(start, end));
}

/** A heading counts the more, the more it and the query are the same. */
export const headingScore = ({ first, last, occurrences }: Sentence, queryShare: number) =>
  HEADING_SCORE * queryShare ** 2 * Math.min(1, (occurrences.length + 1) / (last - first));
