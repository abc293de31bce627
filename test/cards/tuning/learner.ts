import { newCard } from '../../../src/cards/card.js';
import { learnerDay } from '../../../src/cards/day.js';
import { examDue } from '../../../src/cards/exam.js';
import { NEW_SCHEDULE } from '../../../src/cards/schedule.js';
import { recallAt, transition } from '../../../src/cards/scheduler.js';
import { seeded } from '../../../src/cards/tuning/forecast.js';
import { DAY, HOUR, MINUTE } from '../../../src/platform/clock.js';
import { SETTINGS } from '../files/reading.js';

/** 18:00 UTC on a day counted from 1970. */
export const evening = (day) => day * DAY + 18 * HOUR;

/**
 * Reviews a card on each evening on which it is due, from `from` until before `to`, through the real scheduler.
 * `memory` is the settings by which the learner truly remembers.
 */
export function study(card, { from, to, random, settings = SETTINGS, memory = settings, exams = [] }) {
  let { schedule, truth = schedule } = card;
  const events = [...card.events];
  for (;;) {
    const day = Math.max(from, schedule.dueAt === null ? from : learnerDay(schedule.dueAt, 'UTC'));
    if (day >= to) return { ...card, schedule, truth, events };
    const at = Math.max(evening(day), (schedule.lastReviewedAt ?? 0) + MINUTE);
    const rating = random() < (schedule.state === 'new' ? 0.7 : recallAt(truth, at, memory)) ? 'Good' : 'Again';
    const answer = { rating, at, timeZone: 'UTC' };
    events.push({ rating, reviewedAt: at, day, state: schedule.state, imported: true });
    truth = transition(truth, answer, memory);
    schedule = transition(schedule, answer, settings);
    schedule = { ...schedule, dueAt: examDue(card.id, schedule, exams, settings) };
  }
}

/** Cards begun evenly over the `days` before `today`, and studied since. */
export function studiedDeck({ size, days, today, tags = [], ...how }) {
  return Array.from({ length: size }, (_, index) => {
    const random = seeded(index + 1e6);
    const card = { ...newCard({ frontText: `Card ${index}`, tags }, 0), schedule: NEW_SCHEDULE, events: [] };
    return study(card, { from: today - days + Math.floor((index * days) / size), to: today, random, ...how });
  });
}
