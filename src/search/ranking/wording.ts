import type { Query } from '../query.js';
import type { Term } from '../terms.js';
import { lexicon } from './lexicon.js';
import type { Reading, Sentence } from './reading.js';

// What the words around a sentence's matches say. Masks are of the query's terms.

const isPronoun = lexicon(
  'he she it they this these his her its their such ele ela eles elas isso este esta esse essa seu sua',
);
const isCopula = lexicon('is are e sao');
/** How many words a sentence's subject may take. */
const SUBJECT_WORDS = 8;

/** The terms that have the query's next term right after them, or after one more word. */
export function pairedTerms({ occurrences }: Sentence) {
  let mask = 0;
  for (let index = 0, a = occurrences[0]; a; a = occurrences[++index]) {
    for (let later = index + 1, b = occurrences[later]; b && b.at - a.at <= 2; b = occurrences[++later]) {
      mask |= (a.found | a.alike) & ((b.found | b.alike) >> 1);
    }
  }
  return mask;
}

/** The terms with the same stop word before them as in the query. */
export function framedTerms({ tokens }: Reading, { occurrences }: Sentence, terms: Term[], query: Query) {
  let mask = 0;
  for (const { at, found } of occurrences) {
    const term = found ? terms[31 - Math.clz32(found)] : undefined;
    const before = term?.position ? query.tokens[term.position - 1]?.word : undefined;
    if (before?.stop && at > 0 && before.form === tokens[at - 1]?.word.form) mask |= found;
  }
  return mask;
}

/** Whether it opens with a pronoun, and so is about something that was named before it. */
export const refersBack = ({ tokens }: Reading, { first }: Sentence) => tokens.slice(first, first + 3).some(isPronoun);

/** Whether it has a match as in "X is", "X:", "X (" or "(X". */
export const defines = ({ tokens, sheet: { text } }: Reading, { occurrences, first }: Sentence) =>
  occurrences.some(({ at, found }) => {
    const [token, next] = [tokens[at], tokens[at + 1]];
    if (!found || !token) return false;
    if (text[token.start - 1] === '(' || /[:(]/.test(text.slice(token.end, next?.start))) return true;
    return at - first < SUBJECT_WORDS && isCopula(next);
  });
