import { DAY } from '../platform/clock.js';
import type { SchedulerSettings } from './schedule.js';
import { type Reviewed, recallAt } from './scheduler.js';

/** A number from 0 to 1 that is the card's own: the end of its id is random. */
const share = (cardId: string) => Number.parseInt(cardId.slice(-6), 16) / 0x1000000;

/**
 * When a card that was just reviewed falls due, given the coming exams of the decks that it is in, soonest first.
 * If it would be under the desired retention at an exam, it comes back at least a day before that.
 */
export function examDue(cardId: string, schedule: Reviewed, exams: number[], settings: SchedulerSettings): number {
  const { dueAt, lastReviewedAt, state } = schedule;
  const exam = exams.find((time) => recallAt(schedule, time, settings) < settings.desiredRetention);
  if (exam === undefined || state !== 'review') return dueAt;
  const daysLeft = Math.floor((exam - lastReviewedAt) / DAY) - 1;
  if (daysLeft < 1 || dueAt <= lastReviewedAt + daysLeft * DAY) return dueAt;
  // Such a card was due only a little too late, so it loses little by a place anywhere in the last tenth of the time.
  return lastReviewedAt + (daysLeft - Math.floor((share(cardId) * daysLeft) / 10)) * DAY;
}
