import { headOf } from '../analysis/roots.js';
import type { Token } from '../analysis/tokens.js';

/** Tells whether a token is one of some words, which are folded and parted by white space. */
export function lexicon(words: string) {
  const forms = new Set(words.trim().split(/\s+/));
  const heads = new Set(Array.from(forms, headOf));
  return (token: Token | undefined) => token !== undefined && heads.has(token.head) && forms.has(token.word.form);
}
