import { expect, test } from 'vitest';
import { addWholeCards, setDueDates, wholeCards } from '../../src/cards/bulk.js';
import { newCard } from '../../src/cards/card.js';
import { DAY } from '../../src/platform/clock.js';
import { startApp } from '../support/app.js';
import { newLearner } from './support.js';

const app = await startApp({}, { worker: false });
const { services } = app;
const reviewedAt = app.clock() - 5 * DAY;
const learnt = {
  state: 'review',
  dueAt: reviewedAt + 9 * DAY,
  step: null,
  reps: 1,
  lapses: 0,
  stability: 9,
  difficulty: 3,
  lastReviewedAt: reviewedAt,
  scheduledDays: 9,
};

const imported = (count) =>
  Array.from({ length: count }, (_, n) => ({
    ...newCard({ frontText: `q${n}`, tags: [`t${n % 2}`] }, reviewedAt, { label: 'Old deck' }),
    importKey: `key${n}`,
    schedule: learnt,
    events: [{ rating: 'Easy', reviewedAt, day: Math.floor(reviewedAt / DAY), state: 'new', imported: true }],
  }));

async function readAll(workspace, tags?) {
  const cards = [];
  for await (const page of wholeCards(services.db, workspace, tags)) cards.push(...page);
  return cards;
}

test('whole cards come back as they went in, and a second import adds nothing', async () => {
  const { workspace, column } = await newLearner(app);
  const cards = imported(300);
  expect(await addWholeCards(services, workspace, cards)).toEqual({ cards: 300, reviews: 300 });
  expect(await addWholeCards(services, workspace, imported(300))).toEqual({ cards: 0, reviews: 0 });
  expect(await readAll(workspace)).toEqual(cards);
  expect(await readAll(workspace, ['T1'])).toHaveLength(150);
  expect(await column('SELECT COUNT(*) FROM review_events')).toEqual([300]);
  expect(await column("SELECT COUNT(*) FROM cards WHERE MATCH('old deck')")).toEqual([300]);
});

test('a card that is given twice counts once, and so do its reviews', async () => {
  const { workspace } = await newLearner(app);
  expect(await addWholeCards(services, workspace, [...imported(2), ...imported(1)])).toEqual({ cards: 2, reviews: 2 });
});

test('new due dates reach the queue, but for a card reviewed meanwhile', async () => {
  const { workspace, next, review } = await newLearner(app);
  const cards = imported(2);
  await addWholeCards(services, workspace, cards);
  await review(cards[0].id, 'Good');
  const changes = cards.map(({ id }) => ({ cardId: id, dueAt: reviewedAt + DAY, lastReviewedAt: reviewedAt }));
  expect(await setDueDates(services, workspace, changes)).toBe(1);
  expect([await next({ tags: ['t0'] }), await next({ tags: ['t1'] })]).toEqual([null, 'q1']);
});

test('a deleted card can be restored after it was imported again', async () => {
  const { workspace, own } = await newLearner(app);
  const [card] = imported(1);
  await addWholeCards(services, workspace, [card]);
  await own('delete_cards', { cardIds: [card.id] });
  await addWholeCards(services, workspace, imported(1));
  await own('restore_cards', { cardIds: [card.id] });
  expect((await readAll(workspace)).map(({ importKey }) => importKey)).toEqual([null, 'key0']);
});
