import type { Sheet } from '../sheets.js';

/** A page number after dot leaders, or at the end of a line that is not a sentence. */
const ENTRY = /[.·…] ?[.·…] ?[.·…] ?(?:\d{1,4}|[ivx]{1,6})\b| \d{1,4}(?:[,–-] ?\d{1,4}){0,12}$/gm;
const LEAST_ENTRIES = 5;
const LONGEST_MEAN_ENTRY = 200;

/** A table of contents or an index names every subject of its book, and explains none. */
export function isListing({ text, start, end }: Sheet) {
  const entries = text.slice(start, end).match(ENTRY)?.length ?? 0;
  return entries >= LEAST_ENTRIES && entries * LONGEST_MEAN_ENTRY >= end - start;
}
