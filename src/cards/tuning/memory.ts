import { fsrs, type Grade } from 'ts-fsrs';
import { RATINGS, type Rating, type SchedulerSettings } from '../schedule.js';

export interface Memory {
  stability: number;
  difficulty: number;
}

/** The scheduler's model of memory in whole days, without its steps and dates: quick enough for millions of reviews. */
export function memoryModel({
  weights,
  desiredRetention,
  maximumIntervalDays,
  relearningStepsMinutes,
}: SchedulerSettings) {
  const model = fsrs({
    w: weights ?? undefined,
    request_retention: desiredRetention,
    maximum_interval: maximumIntervalDays,
    // Their number bounds two of the weights.
    relearning_steps: relearningStepsMinutes.map((step) => `${step}m` as const),
  });
  return {
    after: (memory: Memory | undefined, elapsedDays: number, rating: Rating): Memory =>
      model.next_state(memory ?? null, elapsedDays, (RATINGS.indexOf(rating) + 1) as Grade),
    recall: ({ stability }: Memory, elapsedDays: number) => model.forgetting_curve(Math.max(0, elapsedDays), stability),
    interval: ({ stability }: Memory): number => model.next_interval(stability, 0),
  };
}
