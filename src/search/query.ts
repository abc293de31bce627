import { isUnspaced, type Token, tokenize } from './analysis/tokens.js';
import type { Word } from './analysis/word.js';

/** Twice what the connectors accept. */
const LONGEST = 2000;
const QUOTED = /["“„«]([^"“”„«»]+)["”“»]/g;

export interface Query {
  tokens: Token[];
  /** The words to search by, each with its place among the tokens. */
  keywords: { word: Word; position: number; joined: boolean }[];
  /** What stands between quotation marks. */
  phrases: Token[][];
  /** Nothing stands outside them. */
  onlyPhrases: boolean;
  /** The last word, while it is being typed. */
  unfinished?: Word;
}

function keywordsOf(text: string, tokens: Token[], unfinished?: Token) {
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
  return [...new Map(all.toReversed().map((keyword) => [keyword.word.term, keyword])).values()].reverse();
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
