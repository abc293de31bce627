import type { Query } from '../query.js';
import type { Sheet } from '../sheets.js';
import type { Term } from '../terms.js';
import { chooseExcerpts } from './excerpts.js';
import { describe, type Features } from './features.js';
import { matcherOf } from './matcher.js';
import { markPhrases } from './phrases.js';
import { type Reading, read, type Sentence } from './reading.js';
import { WEIGHTS } from './weights.js';

/** Enough to put the query's very wording ahead of any scattering of its words. */
const PHRASE_SCORE = 8;
const WEIGHTED = Object.entries(WEIGHTS) as [keyof Features, number][];

function score(features: Features) {
  let sum = 0;
  for (const [name, weight] of WEIGHTED) sum += weight * features[name];
  return sum;
}

/** A page that matches only by its title or heading is shown from its start. */
const matches = (sentence: Sentence, { sentences, context }: Reading) =>
  sentence.found !== 0 || (sentence === sentences[0] && context !== 0 && sentences.every(({ found }) => !found));

/** The best excerpts of the sheets. A pure function: both engines get the same results from the same pages. */
export function rank(sheets: Sheet[], terms: Term[], query: Query, limit: number) {
  const match = matcherOf(terms);
  const { readings, phrasesOnly } = markPhrases(
    sheets.map((sheet) => read(sheet, match)),
    query,
  );
  for (const [page, described] of describe(readings, terms, query).entries()) {
    for (const [index, features] of described.entries()) {
      const sentence = readings[page]?.sentences[index];
      if (sentence) sentence.odds = Math.exp(score(features) + (sentence.phrase ? PHRASE_SCORE : 0));
    }
  }
  const isAnchor = (sentence: Sentence, reading: Reading) =>
    sentence.phrase !== undefined || (!phrasesOnly && matches(sentence, reading));
  return chooseExcerpts(readings, isAnchor, limit);
}
