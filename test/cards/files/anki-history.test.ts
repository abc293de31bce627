import { expect, test } from 'vitest';
import { NEW_SCHEDULE } from '../../../src/cards/schedule.js';
import { transition } from '../../../src/cards/scheduler.js';
import { ankiPackage, CREATED, DAY } from './packages.js';
import { NOW, read, SETTINGS } from './reading.js';
import { lost } from './student.js';

const HOUR = DAY / 24;
const on = (day, ease, type, more = {}) => ({ at: CREATED + day * DAY + 8 * HOUR, ease, type, ...more });
const REVIEW = { type: 2, queue: 2, due: 400, ivl: 60, factor: 2500, reps: 5, lapses: 1 };

async function imported(card, options = {}) {
  const found = await read(ankiPackage([{ fields: ['Q', 'A'], cards: [card] }], options));
  return { ...found.cards[0], lost: lost(found) };
}
const steps = ({ events }) => events.map(({ state, rating }) => `${state} ${rating}`);

test('a log gives the memory that the same reviews here would have, and the due date is kept', async () => {
  // The second is at 23:00 in São Paulo: the same day for the learner, though not in UTC.
  const log = [on(0, 3, 0), on(11 / 24, 3, 0), on(3, 3, 1), on(20, 1, 1), on(20.01, 3, 2), on(30, 4, 1)];
  const card = await imported({ ...REVIEW, log });
  const here = card.events.reduce(
    (schedule, { rating, reviewedAt }) =>
      transition(schedule, { rating, at: reviewedAt, timeZone: 'America/Sao_Paulo' }, SETTINGS),
    NEW_SCHEDULE,
  );
  expect(steps(card)).toEqual([
    'new Good',
    'learning Good',
    'review Good',
    'review Again',
    'relearning Good',
    'review Easy',
  ]);
  expect(card.schedule).toEqual({ ...here, dueAt: CREATED + 400 * DAY, scheduledDays: 370, reps: 5 });
  expect(card.lost).toEqual({});
});

test('the first scheduler’s three buttons are read as Again, Good and Easy', async () => {
  const card = await imported(
    { ...REVIEW, log: [on(0, 2, 0), on(0.01, 3, 0), on(4, 2, 1)] },
    { generation: 'anki2', config: {} },
  );
  expect(steps(card)).toEqual(['new Good', 'learning Easy', 'review Hard']);
  expect(card.schedule.dueAt).toBe(CREATED + 400 * DAY);
});

test('cramming and rescheduling are no reviews, and memory starts again after a reset', async () => {
  const log = [
    on(0, 4, 0),
    on(5, 1, 3, { factor: 0 }),
    on(6, 0, 4),
    on(9, 3, 1),
    on(10, 0, 4, { factor: 0 }),
    on(11, 3, 0),
  ];
  const card = await imported({ ...REVIEW, log });
  expect(steps(card)).toEqual(['new Easy', 'review Good', 'new Good']);
  expect(card.schedule.stability).toBe(2.3065);
});

test('with no full log, memory comes from Anki’s own FSRS state or from the interval, and that is reported', async () => {
  const bare = await imported(REVIEW);
  expect(bare.schedule).toMatchObject({ stability: expect.closeTo(60, 1), lastReviewedAt: CREATED + 340 * DAY });
  expect(bare.lost).toEqual({ history: 1 });
  expect((await imported({ ...REVIEW, data: '{"s":71.5,"d":3.2}' })).schedule).toMatchObject({
    stability: 71.5,
    difficulty: 3.2,
  });
  const partial = await imported({ ...REVIEW, log: [on(340, 3, 1, { lastIvl: 100 })] });
  expect(partial.schedule.stability).toBeGreaterThan(100);
  expect(partial.lost).toEqual({ history: 1 });
});

test('a card among its steps keeps its minute, and one in a filtered deck its own date', async () => {
  const learning = await imported({ type: 1, queue: 1, due: NOW / 1000 + 600, left: 1001, log: [on(365, 3, 0)] });
  expect(learning.schedule).toMatchObject({ state: 'learning', step: 1, dueAt: NOW + 600_000 });
  expect((await imported({ ...REVIEW, due: -100_000, odid: 1, odue: 390 })).schedule.dueAt).toBe(CREATED + 390 * DAY);
});

test('numbers out of all range still give a card that can be reviewed', async () => {
  const { schedule } = await imported({
    ...REVIEW,
    due: 9e18,
    ivl: -5,
    factor: 'x',
    reps: 1e12,
    data: '{"s":-1,"d":99}',
  });
  expect(transition(schedule, { rating: 'Good', at: NOW, timeZone: 'UTC' }, SETTINGS).dueAt).toBeGreaterThan(NOW);
});
