import { type Word, wordOf } from '../analysis/word.js';
import { ENGLISH_KIN } from './english.js';
import { PORTUGUESE_KIN } from './portuguese.js';

let byTerm: Map<string, Word[]> | undefined;

function gather() {
  const kin = new Map<string, Word[]>();
  for (const group of `${ENGLISH_KIN}|${PORTUGUESE_KIN}`.split('|')) {
    const words = group
      .trim()
      .split(' ')
      .map((word) => wordOf(word));
    for (const { term } of words)
      kin.set(term, [...(kin.get(term) ?? []), ...words.filter((other) => other.term !== term)]);
  }
  return kin;
}

/** The words that a text may use where a query uses this one. */
export function kinOf({ term }: Word): Word[] {
  byTerm ??= gather();
  return byTerm.get(term) ?? [];
}
