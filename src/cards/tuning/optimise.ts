import { computeParameters, FSRSBindingItem, FSRSBindingReview } from '@open-spaced-repetition/binding';
import { RATINGS, type Rating, type SchedulerSettings } from '../schedule.js';
import { type Memory, memoryModel } from './memory.js';

const HELD_BACK = 0.2;
/** Each example holds all the reviews before it, so both their number and their length are bounded. */
const MOST_EXAMPLES = 300_000;
const LONGEST_RUN = 64;

export interface Fitting {
  /** Four numbers a review, oldest first: its card's number, its day, its rating from 0, and 1 if the card was new. */
  history: Int32Array;
  settings: SchedulerSettings;
  reviewsNeeded: number;
}

interface Review {
  rating: number;
  elapsed: number;
  day: number;
  /** Of the same card, since it was last new. */
  before?: Review;
  count: number;
}

/** A review whose card's first one is missing has no known memory behind it, and is left out. */
function linkReviews(history: Int32Array) {
  const latest = new Map<number, Review>();
  const reviews: Review[] = [];
  for (let at = 0; at < history.length; at += 4) {
    const [card = 0, day = 0, rating = 0, wasNew] = history.subarray(at, at + 4);
    const before = wasNew ? undefined : latest.get(card);
    if (!wasNew && (!before || before.count >= LONGEST_RUN)) continue;
    const review = {
      rating,
      day,
      before,
      elapsed: Math.max(0, day - (before?.day ?? day)),
      count: (before?.count ?? 0) + 1,
    };
    latest.set(card, review);
    reviews.push(review);
  }
  return reviews;
}

/** How badly the scheduler, with these settings, would have foretold which of `tests` were recalled. */
function logLoss(reviews: Review[], tests: Set<Review>, settings: SchedulerSettings) {
  const model = memoryModel(settings);
  const memories = new Map<Review | undefined, Memory>();
  let sum = 0;
  for (const review of reviews) {
    const memory = memories.get(review.before);
    memories.delete(review.before);
    memories.set(review, model.after(memory, review.elapsed, RATINGS[review.rating] as Rating));
    if (!memory || !tests.has(review)) continue;
    const recall = model.recall(memory, review.elapsed);
    sum -= Math.log(Math.max(1e-6, review.rating ? recall : 1 - recall));
  }
  return sum / tests.size;
}

function train(examples: Review[], { relearningStepsMinutes }: SchedulerSettings) {
  // Each is a native object, and there are few distinct ones.
  const known = new Map<number, FSRSBindingReview>();
  const items = examples.map((last) => {
    const run = [];
    for (let review: Review | undefined = last; review; review = review.before) {
      const key = review.elapsed * 4 + review.rating;
      const native = known.get(key) ?? new FSRSBindingReview(review.rating + 1, review.elapsed);
      known.set(key, native);
      run.push(native);
    }
    return new FSRSBindingItem(run.reverse());
  });
  return computeParameters(items, { enableShortTerm: true, numRelearningSteps: relearningStepsMinutes.length });
}

/** Runs in a thread. Fits weights to the earlier reviews, and scores them and the present ones on the later. */
export async function optimise({ history, settings, reviewsNeeded }: Fitting) {
  const reviews = linkReviews(history);
  const tested = reviews.filter(({ elapsed }) => elapsed > 0);
  if (tested.length < reviewsNeeded) return { reviews: tested.length };
  const heldBack = Math.round(tested.length * HELD_BACK);
  const weights = await train(tested.slice(0, -heldBack).slice(-MOST_EXAMPLES), settings);
  const tests = new Set(tested.slice(-heldBack));
  const [lossBefore, lossAfter] = [
    logLoss(reviews, tests, settings),
    logLoss(reviews, tests, { ...settings, weights }),
  ];
  return {
    reviews: tested.length,
    weights,
    comparison: { heldBack, lossBefore, lossAfter, improvement: 1 - lossAfter / lossBefore },
  };
}
