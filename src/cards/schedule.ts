import type { CardState } from '../platform/database/tables/cards.js';

/** In the order of their numbers in `review_events`. */
export const RATINGS = ['Again', 'Hard', 'Good', 'Easy'] as const;
export type Rating = (typeof RATINGS)[number];

/** All that reviews change in a card. */
export interface Schedule {
  state: CardState;
  dueAt: number | null;
  /** Only while learning or relearning. */
  step: number | null;
  reps: number;
  lapses: number;
  stability: number | null;
  difficulty: number | null;
  lastReviewedAt: number | null;
  scheduledDays: number | null;
}

export const NEW_SCHEDULE: Schedule = {
  state: 'new',
  dueAt: null,
  step: null,
  reps: 0,
  lapses: 0,
  stability: null,
  difficulty: null,
  lastReviewedAt: null,
  scheduledDays: null,
};

export interface SchedulerSettings {
  desiredRetention: number;
  learningStepsMinutes: number[];
  relearningStepsMinutes: number[];
  maximumIntervalDays: number;
  enableFuzz: boolean;
  /** Null for FSRS's defaults. */
  weights: number[] | null;
}

export function intervalSeconds({ dueAt, lastReviewedAt }: Schedule) {
  if (dueAt === null || lastReviewedAt === null || dueAt < lastReviewedAt) return null;
  return Math.round((dueAt - lastReviewedAt) / 1000);
}
