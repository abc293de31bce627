import { isUnspaced, type Token, tokenize } from './analysis/tokens.js';
import type { Word } from './analysis/word.js';
import { ASKING } from './vocabulary/asking.js';

/** Twice what the connectors accept. */
const LONGEST = 2000;
const QUOTED = /["“„«]([^"“”„«»]+)["”“»]/g;

/** How much a word of asking counts in a sentence, where any other counts 1. */
const ASKING_STRESS = 0.3;

export interface Keyword {
  word: Word;
  /** Its place among the query's tokens. */
  position: number;
  joined: boolean;
  /** It has a capital that neither the start of the query nor "I" accounts for. */
  name: boolean;
  stress: number;
}

export interface Query {
  tokens: Token[];
  /** The words to search by. */
  keywords: Keyword[];
  /** What stands between quotation marks. */
  phrases: Token[][];
  /** Nothing stands outside them. */
  onlyPhrases: boolean;
  /** The last word, while it is being typed. */
  unfinished?: Word;
}

function keywordsOf(text: string, tokens: Token[], unfinished?: Token): Keyword[] {
  const keywords = tokens.flatMap((token, position) => {
    const { word, joined } = token;
    // In a script without spaces, a pair of characters says far more than either.
    const inPair = isUnspaced(text, token) && (joined || tokens[position - 1]?.joined);
    return [
      ...(inPair || (word.stop && token !== unfinished) ? [] : [{ word, position, joined: false }]),
      ...(joined && !joined.stop ? [{ word: joined, position, joined: true }] : []),
    ];
  });
  const all = keywords.length ? keywords : tokens.map(({ word }, position) => ({ word, position, joined: false }));
  const distinct = [...new Map(all.toReversed().map((keyword) => [keyword.word.term, keyword])).values()].reverse();
  // Someone who types only keywords means each of them.
  const sentence = tokens.some(({ word }) => word.stop);
  return distinct.map(({ word, position, joined }) => {
    const name = word.capitalised && position > 0 && word.written !== 'I';
    const asking = sentence && !name && word !== unfinished?.word && ASKING.has(word.written.toLowerCase());
    return { word, position, joined, name, stress: asking ? ASKING_STRESS : 1 };
  });
}

/** Any text is a query: but for paired quotation marks, no character or word is an operator. */
export function parseQuery(typed: string, asYouType = false): Query {
  let text = typed.slice(0, LONGEST).normalize();
  // Capitals make a stop word a name only where the rest is not in capitals too.
  if (/\p{Lu}{2}.*\s.*\p{Lu}{2}/su.test(text) && !/\p{Ll}/u.test(text)) text = text.toLowerCase();
  const tokens = tokenize(text);
  const phrases = [...text.matchAll(QUOTED)]
    .map(({ 0: quoted, index }) => tokens.filter(({ start }) => start > index && start < index + quoted.length))
    .filter((phrase) => phrase.length);
  const last = tokens.at(-1);
  const unfinished = asYouType && last?.end === text.length && !isUnspaced(text, last) ? last : undefined;
  return {
    tokens,
    keywords: keywordsOf(text, tokens, unfinished),
    phrases,
    onlyPhrases: phrases.length > 0 && phrases.flat().length === tokens.length,
    unfinished: unfinished?.word,
  };
}
