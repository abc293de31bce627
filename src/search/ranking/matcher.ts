import { headOf } from '../analysis/roots.js';
import type { Token } from '../analysis/tokens.js';
import type { Word } from '../analysis/word.js';
import type { Term } from '../terms.js';
import { kinOf } from '../vocabulary/kin.js';

/** The terms that a word of the text stands for, as bit masks. */
export interface Match {
  /** Spelt as in the query, in the singular or the plural. */
  exact: number;
  /** That, or an inflection, a repair or a completion. */
  found: number;
  /** Only alike: a derived word or a cognate. */
  alike: number;
  /** Only a word of like meaning. */
  kin: number;
}

const SHARED_LETTERS = 4;

function alike(a: string, b: string) {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared >= SHARED_LETTERS && shared >= 0.6 * Math.min(a.length, b.length) && !/\d/.test(a);
}

const sameButForNumber = (a: string, b: string) => a === b || a === `${b}s` || b === `${a}s`;

function stands(word: Word, term: Term) {
  if (term.unfinished && word.form.startsWith(term.word.form)) return true;
  if (term.repairs?.includes(word.form)) return true;
  if (word.head !== term.word.head) return false;
  return term.word.stop ? word.form === term.word.form : word.term === term.word.term;
}

/** Tells which terms a word matches. Most words are turned down by their first letters, and never stemmed. */
export function matcherOf(terms: Term[]) {
  const kin = terms.map(({ word }) => kinOf(word));
  const heads = new Set(terms.flatMap(({ word, repairs = [] }) => [word.head, ...repairs.map(headOf)]));
  for (const { head } of kin.flat()) heads.add(head);
  const anyHead = terms.some(({ unfinished }) => unfinished);
  const known = new Map<Word, Match | null>();
  function compare(word: Word) {
    const match = { exact: 0, found: 0, alike: 0, kin: 0 };
    for (const [index, term] of terms.entries()) {
      const bit = 1 << index;
      if (stands(word, term)) {
        match.found |= bit;
        if (sameButForNumber(word.form, term.word.form)) match.exact |= bit;
      } else if (word.head === term.word.head && !word.stop && alike(word.root, term.word.root)) match.alike |= bit;
      else if (kin[index]?.some(({ head, term }) => head === word.head && term === word.term)) match.kin |= bit;
    }
    return match.found || match.alike || match.kin ? match : null;
  }
  return (given: Token | Word | undefined): Match | null => {
    if (!given || !(anyHead || heads.has(given.head))) return null;
    const word = 'word' in given ? given.word : given;
    let match = known.get(word);
    if (match === undefined) {
      match = compare(word);
      known.set(word, match);
    }
    return match;
  };
}

export type Matcher = ReturnType<typeof matcherOf>;
