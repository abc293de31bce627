import type { Rating, SchedulerSettings } from '../schedule.js';
import { engine, gradeOf } from '../scheduler.js';

export interface Memory {
  stability: number;
  difficulty: number;
}

/** The scheduler's model of memory in whole days, without its steps and dates: quick enough for millions of reviews. */
export function memoryModel(settings: SchedulerSettings) {
  const model = engine({ ...settings, enableFuzz: false });
  return {
    after: (memory: Memory | undefined, elapsedDays: number, rating: Rating): Memory =>
      model.next_state(memory ?? null, elapsedDays, gradeOf(rating)),
    recall: ({ stability }: Memory, elapsedDays: number) => model.forgetting_curve(Math.max(0, elapsedDays), stability),
    interval: ({ stability }: Memory): number => model.next_interval(stability, 0),
  };
}
