import { expect, test } from 'vitest';
import { newCard } from '../../../src/cards/card.js';
import { dayDate, learnerDay } from '../../../src/cards/day.js';
import { DAY } from '../../../src/platform/clock.js';
import { startApp } from '../../support/app.js';
import { ankiPackage, CREATED } from '../files/packages.js';
import { newStudent } from '../files/student.js';
import { agentOf } from '../support.js';

const app = await startApp({}, { worker: false });
const timeZone = 'America/Sao_Paulo';
const dayOf = (time) => learnerDay(time, timeZone) - learnerDay(app.clock(), timeZone);
const inDays = (days) => dayDate(learnerDay(app.clock(), timeZone) + days);

/** Reviewed 30 days ago and due in 70, whatever its stability. */
function card(frontText, stability, content = {}) {
  const lastReviewedAt = app.clock() - 30 * DAY;
  const timing = { lastReviewedAt, dueAt: lastReviewedAt + 100 * DAY, scheduledDays: 100 };
  const schedule = { state: 'review', step: null, reps: 3, lapses: 0, stability, difficulty: 5, ...timing };
  return { ...newCard({ frontText, tags: ['law'], ...content }, lastReviewedAt), schedule, events: [] };
}

async function candidate() {
  const student = await newStudent(app);
  await student.add([
    ...Array.from({ length: 40 }, () => card('weak', 25)),
    card('strong', 300),
    card('suspended', 25, { suspended: true }),
    card('elsewhere', 25, { tags: ['art'] }),
    { ...newCard({ frontText: 'new', tags: ['law'] }, 0), events: [] },
  ]);
  async function deck(tags) {
    const route = `/decks/${(await student.call('POST /decks', { name: 'Deck', tags })).body.id}/exam`;
    return {
      remove: () => student.call(`DELETE ${route.replace('/exam', '')}`),
      set: (date) => student.call(`PUT ${route}`, { date, timeZone }),
      get: async (query = '') => (await student.call(`GET ${route}?timeZone=${timeZone}${query}`)).body.exam,
    };
  }
  const dues = async (front) =>
    (await student.cards()).filter(({ frontText }) => frontText === front).map(({ schedule }) => dayOf(schedule.dueAt));
  return { ...student, deck, dues, law: await deck(['LAW']) };
}

test('an exam spreads the cards that need it evenly over the days left, and moves no other', async () => {
  const { law, dues } = await candidate();
  const { exam } = (await law.set(inDays(10))).body;
  expect((await dues('weak')).sort()).toEqual(Array.from({ length: 40 }, (_, at) => Math.floor(at / 4)));
  expect([await dues('strong'), await dues('suspended'), await dues('elsewhere')]).toEqual([[70], [70], [70]]);
  expect(exam).toMatchObject({
    date: inDays(10),
    daysLeft: 10,
    cards: 41,
    newCards: 1,
    belowTarget: { withoutPlan: 40, withPlan: 0 },
  });
  expect(exam.recall.withoutPlan).toBeLessThan(0.88);
  expect(exam.recall.withPlan).toBeGreaterThan(0.95);
  expect(exam.extraReviewsPerDay).toBeCloseTo(4.3, 0);
  expect(await law.get()).toEqual(exam);
});

test('a date can be tried without moving anything', async () => {
  const { law, dues } = await candidate();
  const tried = await law.get(`&date=${inDays(10)}`);
  expect([await law.get(), new Set(await dues('weak'))]).toEqual([null, new Set([70])]);
  expect((await law.set(inDays(10))).body.exam).toEqual(tried);
});

test('moving the date plans afresh, and clearing it puts every card back', async () => {
  const { law, cards, dues } = await candidate();
  const before = await cards();
  await law.set(inDays(2));
  await law.set(inDays(20));
  expect(new Set(await dues('weak')).size).toBe(20);
  expect((await law.set(null)).body).toEqual({ exam: null });
  expect(await cards()).toEqual(before);
});

test('clearing one exam leaves the plan of another that shares its cards', async () => {
  const { law, deck, dues } = await candidate();
  await (await deck([])).set(inDays(20));
  await law.set(inDays(3));
  expect(Math.max(...(await dues('weak')))).toBe(2);
  await law.set(null);
  expect(Math.max(...(await dues('weak')), ...(await dues('elsewhere')))).toBe(19);
});

test('deleting the deck ends its exam, and puts its cards back', async () => {
  const { law, dues } = await candidate();
  await law.set(inDays(5));
  await law.remove();
  expect(new Set(await dues('weak'))).toEqual(new Set([70]));
});

test("the plan follows an assistant's change to the deck, and ends when it deletes the deck", async () => {
  const { law, dues, key } = await candidate();
  const { execute } = agentOf(app, key);
  await law.set(inDays(5));
  await execute("UPDATE decks SET tags = ('art') WHERE name = 'Deck'");
  expect([new Set(await dues('weak')), await dues('elsewhere')]).toEqual([new Set([70]), [4]]);
  await execute("DELETE FROM decks WHERE name = 'Deck'");
  expect(await dues('elsewhere')).toEqual([70]);
});

test('cards imported later join the plan', async () => {
  const { law, dues, ...student } = await candidate();
  await law.set(inDays(10));
  const due = Math.floor((app.clock() - CREATED) / DAY) + 50;
  await student.import(
    ankiPackage([
      { fields: ['late', ''], tags: 'law', cards: [{ type: 2, queue: 2, due, ivl: 80, data: '{"s":20,"d":5}' }] },
    ]),
  );
  expect((await dues('late'))[0]).toBeLessThan(10);
  await law.set(null);
  expect(await dues('late')).toEqual([50]);
});

test('a date that has come, or is too far, is refused', async () => {
  const { law } = await candidate();
  for (const date of [inDays(0), inDays(731), '31/12/2030']) expect((await law.set(date)).status).toBe(400);
});
