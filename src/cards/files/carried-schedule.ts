import { z } from 'zod';
import { CARD_STATES } from '../../platform/database/tables/cards.js';
import { NEW_SCHEDULE, type Schedule } from '../schedule.js';

export const LATEST_INSTANT = Date.UTC(9999, 0);
export const MOST_COUNT = 1_000_000;
/** The bounds of FSRS, outside which it refuses to schedule. */
export const STABILITY = [0.001, 36_500] as const;
export const DIFFICULTY = [1, 10] as const;

const instant = z.int().min(0).max(LATEST_INSTANT);
const count = z.int().min(0).max(MOST_COUNT);

/** A schedule that Lembra wrote into a file, which anyone may have edited since. */
export const carriedSchedule: z.ZodType<Schedule> = z.discriminatedUnion('state', [
  z.object({ state: z.literal('new') }).transform(() => NEW_SCHEDULE),
  z.object({
    state: z.enum(CARD_STATES).exclude(['new']),
    dueAt: instant,
    step: count.nullable(),
    reps: count,
    lapses: count,
    stability: z.number().min(STABILITY[0]).max(STABILITY[1]),
    difficulty: z.number().min(DIFFICULTY[0]).max(DIFFICULTY[1]),
    lastReviewedAt: instant,
    scheduledDays: count,
  }),
]);
