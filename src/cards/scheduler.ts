import { LRUCache } from 'lru-cache';
import { type FSRS, fsrs, type Grade } from 'ts-fsrs';
import { DAY } from '../platform/clock.js';
import { CARD_STATES } from '../platform/database/tables/cards.js';
import { learnerDay } from './day.js';
import { RATINGS, type Rating, type Schedule, type SchedulerSettings } from './schedule.js';

const steps = (minutes: number[]) => minutes.map((step) => `${step}m` as const);

const engines = new LRUCache<string, FSRS, SchedulerSettings>({
  max: 100,
  memoMethod: (_key, _stale, { context: settings }) =>
    fsrs({
      request_retention: settings.desiredRetention,
      maximum_interval: settings.maximumIntervalDays,
      enable_fuzz: settings.enableFuzz,
      learning_steps: steps(settings.learningStepsMinutes),
      relearning_steps: steps(settings.relearningStepsMinutes),
      w: settings.weights ?? undefined,
    }),
});

export const engine = (settings: SchedulerSettings) => engines.memo(JSON.stringify(settings), { context: settings });

export const gradeOf = (rating: Rating) => (RATINGS.indexOf(rating) + 1) as Grade;

export interface Answer {
  rating: Rating;
  at: number;
  timeZone: string;
}

export type Reviewed = {
  [Field in keyof Schedule]: Field extends 'step' ? number | null : NonNullable<Schedule[Field]>;
};

/** A card's schedule after one review. Pure: the fuzz is seeded from the arguments. */
export function transition(before: Schedule, { rating, at, timeZone }: Answer, settings: SchedulerSettings): Reviewed {
  const elapsed = Math.max(0, learnerDay(at, timeZone) - learnerDay(before.lastReviewedAt ?? at, timeZone));
  const { card } = engine(settings).next(
    {
      state: CARD_STATES.indexOf(before.state),
      due: before.dueAt ?? at,
      learning_steps: before.step ?? 0,
      reps: before.reps,
      lapses: before.lapses,
      stability: before.stability ?? 0,
      difficulty: before.difficulty ?? 0,
      scheduled_days: before.scheduledDays ?? 0,
      elapsed_days: elapsed,
      // ts-fsrs counts UTC dates. An instant this many whole days back makes it count the learner's.
      last_review: at - elapsed * DAY,
    },
    at,
    gradeOf(rating),
  );
  const state = CARD_STATES[card.state];
  // ts-fsrs keeps Hard, Good and Easy a day apart, even where that passes the maximum.
  const dueAt = Math.min(card.due.getTime(), at + settings.maximumIntervalDays * DAY);
  return {
    state,
    dueAt,
    step: state === 'review' ? null : card.learning_steps,
    reps: card.reps,
    lapses: card.lapses,
    stability: card.stability,
    difficulty: card.difficulty,
    lastReviewedAt: at,
    scheduledDays: Math.min(card.scheduled_days, settings.maximumIntervalDays),
  };
}

/** The chance of recalling a card at an instant, with no review before it. 0 for a new card. */
export function recallAt({ stability, lastReviewedAt }: Schedule, time: number, settings: SchedulerSettings) {
  if (stability === null || lastReviewedAt === null) return 0;
  return engine(settings).forgetting_curve(Math.max(0, time - lastReviewedAt) / DAY, stability);
}
