import type { PageFeatures, SentenceFeatures } from './features.js';

// A sentence's odds are e to the weighted sum of its features and its page's. `npm run fit` gives these weights.

export const PAGE_WEIGHTS: PageFeatures = {
  pageExact: 2.45,
  pageAlike: 2.17,
  pagePairs: 2.08,
  pageBest: 1.17,
  pageLength: -1.44,
  title: 1.15,
  memory: 0.99,
  memoryPages: 0.38,
  pageKin: 2.81,
  pageDensity: 2.57,
};

export const SENTENCE_WEIGHTS: SentenceFeatures = {
  matches: 0.42,
  count: 1.36,
  telling: 3.56,
  sized: 1.46,
  exact: 1.25,
  alike: 2.89,
  verbs: 1.23,
  titleAgain: -0.57,
  firstMention: 0.65,
  earlier: 1.56,
  previous: 1.47,
  referred: 1.19,
  next: 0.64,
  aroundSized: 2,
  aroundTopical: 3.38,
  aroundNames: 2.92,
  pairsNear: 0.64,
  missing: 0.36,
  sameBefore: 2.11,
  givesFigure: 2.89,
  givesWords: 0.78,
  defines: 1.46,
  kin: 3.37,
  rare: 1.46,
  names: -1.54,
  close: 2.57,
  heading: -1.42,
  section: 3.28,
  sectionAgain: 2.16,
};
