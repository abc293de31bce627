import type { PageFeatures, SentenceFeatures } from './features.js';

// A sentence's odds are e to the weighted sum of its features and its page's. docs/search.md says how these were fitted.

export const PAGE_WEIGHTS: PageFeatures = {
  pageExact: 2.49,
  pageAlike: 2.51,
  pageRepeats: 0.87,
  pagePairs: 2.46,
  pageBest: 1.3,
  pageLength: -1.06,
  title: 1.43,
  memory: 1.57,
  memoryPages: 0.57,
};

export const SENTENCE_WEIGHTS: SentenceFeatures = {
  matches: 0.72,
  count: 1.5,
  telling: 2.92,
  sized: 1.79,
  exact: 2.15,
  alike: 2.82,
  verbs: 1.58,
  titleAgain: -1.44,
  firstMention: 0.99,
  earlier: 1.11,
  previous: 1.13,
  referred: 1.48,
  near: 2.02,
  aroundSized: 1.66,
  aroundRare: 2.22,
  aroundTopical: 2.44,
  aroundNames: 2.23,
  aroundAskedFor: -1.31,
  pairs: 0.74,
  sameBefore: 1.88,
  sameAfter: 0.66,
  givesFigure: 2.8,
  givesWords: 0.66,
  defines: 1.33,
};
