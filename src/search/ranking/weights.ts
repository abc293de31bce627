import type { PageFeatures, SentenceFeatures } from './features.js';

// A sentence's odds are e to the weighted sum of its features and its page's. `npm run fit` gives these weights.

export const PAGE_WEIGHTS: PageFeatures = {
  pageExact: 2.44,
  pageAlike: 2.18,
  pageKin: 2.82,
  pageDensity: 2.58,
  pagePairs: 2.06,
  pageBest: 1.18,
  pageLength: -1.39,
  title: 1.17,
  memory: 0.95,
  memoryPages: 0.37,
};

export const SENTENCE_WEIGHTS: SentenceFeatures = {
  matches: 0.41,
  count: 1.36,
  telling: 3.55,
  sized: 1.47,
  exact: 1.24,
  alike: 2.87,
  kin: 3.4,
  rare: 1.46,
  names: -1.53,
  verbs: 1.23,
  titleAgain: -0.57,
  firstMention: 0.66,
  earlier: 1.56,
  previous: 1.46,
  referred: 1.17,
  next: 0.62,
  close: 2.58,
  heading: -1.66,
  section: 3.43,
  sectionAgain: 2.22,
  aroundSized: 2.01,
  aroundTopical: 3.4,
  aroundNames: 2.92,
  pairsNear: 0.65,
  missing: 0.36,
  sameBefore: 2.1,
  givesFigure: 2.9,
  givesWords: 0.78,
  defines: 1.47,
};
