import type { PageFeatures, SentenceFeatures } from './features.js';

// A sentence's odds are e to the weighted sum of its features and its page's. docs/search.md says how these were fitted.

export const PAGE_WEIGHTS: PageFeatures = {
  pageExact: 2.77,
  pageAlike: 2.75,
  pageRepeats: 0.95,
  pagePairs: 2.29,
  pageBest: 1.3,
  pageLength: -1.29,
  title: 2,
  memory: 1.91,
  memoryPages: 0.55,
};

export const SENTENCE_WEIGHTS: SentenceFeatures = {
  matches: 0.72,
  count: 1.46,
  telling: 3.94,
  sized: 2.13,
  exact: 1.95,
  alike: 3.31,
  verbs: 1.73,
  titleAgain: -1.79,
  firstMention: 0.78,
  earlier: 2.13,
  previous: 1.09,
  referred: 1.61,
  next: 0.85,
  near: 1.59,
  aroundSized: 1.37,
  aroundRare: 3.02,
  aroundTopical: 3.25,
  aroundNames: 2.56,
  aroundAskedFor: -1.7,
  closest: 1.15,
  pairsNear: 0.74,
  missing: 0.91,
  length: -0.24,
  sameBefore: 1.66,
  sameAfter: 1.3,
  givesFigure: 2.99,
  givesWords: 0.88,
  defines: 1.36,
};
