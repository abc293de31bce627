import { expect, test } from 'vitest';
import { dayStart, isTimeZone, learnerDay } from '../../src/cards/day.js';
import { intervalSeconds, NEW_SCHEDULE } from '../../src/cards/schedule.js';
import { transition } from '../../src/cards/scheduler.js';

const DAY = 86_400;
const SETTINGS = {
  desiredRetention: 0.9,
  learningStepsMinutes: [1, 10],
  relearningStepsMinutes: [10],
  maximumIntervalDays: 36_500,
  enableFuzz: false,
  weights: null,
};

const whenDue = (ratings, settings = {}) =>
  ratings.reduce(
    (schedule, rating) =>
      transition(
        schedule,
        { rating, at: schedule.dueAt ?? Date.UTC(2030, 0, 1, 12), timeZone: 'UTC' },
        { ...SETTINGS, ...settings },
      ),
    NEW_SCHEDULE,
  );

test.each([
  ['Again', 'learning', 60, 0.212, 6.4133],
  ['Hard', 'learning', 360, 1.2931, 5.11217071],
  ['Easy', 'review', 8 * DAY, 8.2956, 1],
  ['Again Good', 'learning', 600, 0.24668919, 6.40211507],
  ['Good Good', 'review', 2 * DAY, 2.3065, 2.11121424],
  ['Good Good Good', 'review', 11 * DAY, 10.97104786, 2.1043314],
  ['Easy Again Hard', 'relearning', 900, 1.38863246, 8.01160551],
])('%s gives the schedule of FSRS-6', (ratings, state, seconds, stability, difficulty) => {
  const schedule = whenDue(ratings.split(' '));
  expect(schedule).toMatchObject({ state, stability, difficulty });
  expect(intervalSeconds(schedule)).toBe(seconds);
});

test('only forgetting a learnt card is a lapse', () => {
  expect(whenDue(['Again', 'Again', 'Easy', 'Again', 'Again'])).toMatchObject({
    reps: 5,
    lapses: 1,
    step: 0,
    scheduledDays: 0,
  });
});

test("a workspace's weights and longest interval hold", () => {
  expect(whenDue(['Easy', 'Easy', 'Easy'], { maximumIntervalDays: 5 }).scheduledDays).toBe(5);
  const weights = [1, 2, 3, 20, 6, 0.8, 3, 0.001, 1.8, 0.2, 0.8, 1.5, 0.06, 0.3, 1.6, 0.6, 1.9, 0.5, 0.1, 0.07, 0.15];
  expect(whenDue(['Easy'], { weights }).scheduledDays).toBe(20);
});

test("elapsed days are the learner's, which turn at 04:00", () => {
  const stability = (first, second) =>
    [first, second].reduce(
      (schedule, time) =>
        transition(
          schedule,
          { rating: 'Good', at: Date.parse(`${time}-03:00`), timeZone: 'America/Sao_Paulo' },
          SETTINGS,
        ),
      NEW_SCHEDULE,
    ).stability;
  expect(stability('2030-01-01T20:00', '2030-01-02T03:59')).toBe(2.3065);
  expect(stability('2030-01-02T03:59', '2030-01-02T04:00')).toBeGreaterThan(5);
});

test('a day begins at 04:00 on the local clock, on the days that it changes too', () => {
  const start = (time, zone) => new Date(dayStart(learnerDay(Date.parse(time), zone), zone)).toISOString();
  expect(start('2030-03-10T20:00Z', 'America/New_York')).toBe('2030-03-10T08:00:00.000Z');
  expect(start('2030-03-09T20:00Z', 'America/New_York')).toBe('2030-03-09T09:00:00.000Z');
  expect(start('2030-01-01T12:00Z', 'Asia/Kathmandu')).toBe('2029-12-31T22:15:00.000Z');
  expect(['UTC', 'Europe/Lisbon', 'Mars/Base', '+03:00', ''].map(isTimeZone)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});
