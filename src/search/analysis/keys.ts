import type { Token } from './tokens.js';

// Besides the terms of its words, the index and the statistics know a chunk by the keys below.

/** Raise it with any change to what a text is indexed by. Every installation then rebuilds its index. */
export const ANALYSER_VERSION = 1;

/** Counts the chunks themselves. */
export const CHUNKS_KEY = '#';

/** A word as it is spelt, in the statistics only: typos and prefixes are matched against these. */
export const spellingKey = (form: string) => `=${form}`;

/** A term that a chunk repeats or lies under. Neither engine counts occurrences, so this stands in for that. */
export const emphasisKey = (term: string) => `${term}_`;

/** Neighbouring stop words, which are all that "to be or not to be" can be found by. */
export function pairKeys(tokens: readonly Token[]) {
  const keys: string[] = [];
  let before: Token | undefined;
  for (const token of tokens) {
    if (before?.word.stop && token.word.stop) keys.push(before.word.term + token.word.term);
    before = token;
  }
  return keys;
}
