import { expect, test } from 'vitest';
import { recallAt } from '../../../src/cards/scheduler.js';
import { forecast, seeded } from '../../../src/cards/tuning/forecast.js';
import { bringForward } from '../../../src/cards/tuning/plan.js';
import { DAY, HOUR } from '../../../src/platform/clock.js';
import { SETTINGS } from '../files/reading.js';
import { studiedDeck, study } from './learner.js';

const TODAY = 20_000;
const DAYS_LEFT = 30;
const EXAM = (TODAY + DAYS_LEFT) * DAY + 12 * HOUR;
/** An id's last digits are its luck in a plan, so they too must come from a seed. */
const seededIds = (cards) =>
  cards.map((card, at) => ({
    ...card,
    id: Math.floor(seeded(at)() * 2 ** 24)
      .toString(16)
      .padStart(6, '0'),
  }));
const deckAt = (desiredRetention) =>
  seededIds(studiedDeck({ size: 1000, days: 180, today: TODAY, settings: { ...SETTINGS, desiredRetention } }));

function sitExam(deck, settings, exams) {
  const cards = deck.map((card, at) =>
    study(card, { from: TODAY, to: TODAY + DAYS_LEFT, random: seeded(at), settings, exams }),
  );
  const recalls = cards.map(({ truth }) => recallAt(truth, EXAM, settings));
  const reviews = cards.flatMap(({ events }) => events.filter(({ day, state }) => day >= TODAY && state === 'review'));
  return {
    recall: recalls.reduce((sum, recall) => sum + recall) / cards.length,
    below: recalls.filter((recall) => recall < settings.desiredRetention).length,
    reviews: reviews.length,
  };
}

const shown = ({ recall, below, reviews }) =>
  `${(recall * 100).toFixed(1)}% recalled, ${below} below, ${reviews} reviews`;

// docs/tuning.md gives these figures.
test.each([
  [0.9, 0.9, '94.6% recalled, 19 below, 785 reviews', '94.7% recalled, 2 below, 810 reviews'],
  [0.8, 0.9, '90.5% recalled, 430 below, 683 reviews', '95.8% recalled, 2 below, 1300 reviews'],
  [0.9, 0.95, '95.3% recalled, 442 below, 1120 reviews', '98.0% recalled, 10 below, 1678 reviews'],
])('a learner scheduled for %d who wants %d at an exam', (before, desiredRetention, usual, planned) => {
  const [deck, settings] = [deckAt(before), { ...SETTINGS, desiredRetention }];
  const cards = deck.map(({ id, schedule }) => ({ id, ...schedule }));
  const planning = { now: TODAY * DAY + 12 * HOUR, timeZone: 'UTC', settings };
  const dates = bringForward(cards, EXAM, planning);
  const moved = deck.map((card) => ({
    ...card,
    schedule: { ...card.schedule, dueAt: dates.get(card.id) ?? card.schedule.dueAt },
  }));
  const [without, withPlan] = [sitExam(deck, settings, []), sitExam(moved, settings, [EXAM])];
  const foretold = forecast({ ...planning, cards, examAt: EXAM, planned: false });
  expect([shown(without), shown(withPlan)]).toEqual([usual, planned]);

  expect(Math.abs(foretold.recall.withoutPlan - without.recall)).toBeLessThan(0.005);
  expect(Math.abs(foretold.recall.withPlan - withPlan.recall)).toBeLessThan(0.005);
  expect(Math.abs(foretold.extraReviews - (withPlan.reviews - without.reviews))).toBeLessThan(0.1 * withPlan.reviews);
});
