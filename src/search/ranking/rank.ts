import type { Query } from '../query.js';
import type { Sheet } from '../sheets.js';
import type { Term } from '../terms.js';
import { chooseExcerpts } from './excerpts.js';
import { describe } from './features.js';
import { matcherOf } from './matcher.js';
import { markPhrases } from './phrases.js';
import { type Reading, read, type Sentence } from './reading.js';
import { PAGE_WEIGHTS, SENTENCE_WEIGHTS } from './weights.js';

/** Features always come in one order, and reading their weights by name is several times slower. */
function scorer<Features extends Record<string, number>>(weights: Features) {
  let ordered: number[] | undefined;
  return (features: Features) => {
    ordered ??= Object.keys(features).map((name) => weights[name] ?? 0);
    let [sum, index] = [0, 0];
    for (const name in features) sum += (features[name] as number) * (ordered[index++] as number);
    return sum;
  };
}
const [scorePage, scoreSentence] = [scorer(PAGE_WEIGHTS), scorer(SENTENCE_WEIGHTS)];

/** A page that matches only by its title or heading is shown from its start. */
const matches = (sentence: Sentence, { sentences, context }: Reading) =>
  sentence.found !== 0 || (sentence === sentences[0] && context !== 0 && sentences.every(({ found }) => !found));

/** Reads the sheets, and gives what the weights are applied to. */
export function examine(sheets: Sheet[], terms: Term[], query: Query) {
  const match = matcherOf(terms);
  const { readings, phrasesOnly } = markPhrases(
    sheets.map((sheet) => read(sheet, match)),
    query,
  );
  return { readings, phrasesOnly, described: describe(readings, terms, query) };
}

/** The best excerpts of the sheets. A pure function: both engines get the same results from the same pages. */
export function rank(sheets: Sheet[], terms: Term[], query: Query, limit: number) {
  const { readings, phrasesOnly, described } = examine(sheets, terms, query);
  for (const { ofPage, ofSentences } of described) {
    const base = scorePage(ofPage);
    for (const { sentence, features, layout } of ofSentences) {
      sentence.odds = Math.exp(base + scoreSentence(features) + layout);
    }
  }
  const isAnchor = (sentence: Sentence, reading: Reading) =>
    sentence.phrase !== undefined || (!phrasesOnly && matches(sentence, reading));
  return chooseExcerpts(readings, isAnchor, limit);
}
