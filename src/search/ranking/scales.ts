import { weightOf } from '../engines/contract.js';
import type { Term } from '../terms.js';
import type { Sentence } from './reading.js';

const VERB_ENDING = /(?:ed|ou|eu|iu|ram|[ai]d[oa]s?|[aei]r)$/;

/** Gives the share of the whole query that a mask of its terms is. */
function scale(weights: number[]) {
  const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
  const entries = weights.map((weight) => ({ weight: weight / total }));
  return (mask: number) => weightOf(mask, entries);
}

/** Several measures of how much of a query some terms are, and the masks of the terms that play a special role in it. */
export function scalesOf(terms: Term[], candidates: Sentence[]) {
  const maskOf = (test: (term: Term) => boolean) =>
    terms.reduce((mask, term, bit) => mask | (Number(test(term)) << bit), 0);
  const sentencesWith = (bit: number) => candidates.reduce((count, { found }) => count + ((found >> bit) & 1), 0);
  const idfs = terms.map(({ weight, keys }) => (keys.length ? weight : weight / 2));
  return {
    count: scale(terms.map(({ stress }) => stress)),
    idf: scale(idfs),
    rare: scale(terms.map(({ weight, keys }) => (keys.length ? weight ** 2 : 0))),
    topical: scale(terms.map(({ weight, topicality }) => weight * Math.sqrt(topicality))),
    /** A word that most candidates have does not tell them apart, however rare it is in the library. */
    telling: scale(
      terms.map(({ stress }, bit) => stress * Math.log((candidates.length + 2) / (sentencesWith(bit) + 1))),
    ),
    names: maskOf(({ name }) => name),
    verbs: maskOf(({ word }) => !word.capitalised && VERB_ENDING.test(word.form)),
  };
}
