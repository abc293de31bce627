import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.js';
import { startApp } from '../support/app.js';
import { agentOf, newLearner } from './support.js';

const app = await startApp({}, { worker: false });

test.each([{}, { tags: ['X', 'y'] }])(
  'cards seen in the last hour come first, then due ones, then new ones: %j',
  async (filter) => {
    const { add, review, next, data } = await newLearner(app);
    const [old, recent, first, second] = await add(['old', 'x'], ['recent', 'y'], ['first', 'y'], ['second', 'x', 'y']);
    await review(old, 'Again');
    app.clock.advance(2 * HOUR);
    await review(recent, 'Again');
    expect(await next(filter)).toBe('old');
    app.clock.advance(2 * MINUTE);
    const asked = [];
    const dues = [];
    for (const id of [recent, old, first, second]) {
      asked.push(await next(filter));
      dues.push((await review(id, 'Good')).dueAt);
    }
    expect(asked).toEqual(['recent', 'old', 'first', 'second']);
    expect(await data('reviews/next', filter)).toMatchObject({ card: null, nextDueAt: dues[0] });
  },
);

test('tags and decks narrow the queue, whatever their case or Unicode form', async () => {
  const { add, next, execute, call } = await newLearner(app);
  await add(['plain'], ['tagged', ' Ac\u0327a\u0303o ']);
  const decks = await execute(
    "INSERT INTO decks (name, tags) VALUES ('a', ('AÇÃO', 'unused')), ('b', ()), ('c', ('unused'))",
  );
  const fromDecks = await Promise.all(decks.rows.map(({ deck_id }) => next({ deckId: deck_id.toUpperCase() })));
  expect(fromDecks).toEqual(['tagged', 'plain', null]);
  expect([await next({ tags: ['ação'] }), await next({ tags: [] })]).toEqual(['tagged', null]);
  const refusal = async (filter) => (await call('reviews/next', filter)).error;
  expect(await refusal({ tags: ['ação', 'nope'] })).toMatchObject({
    code: 'REVIEW_INPUT_INVALID',
    message: expect.stringContaining('"nope"'),
  });
  expect((await refusal({ tags: [], deckId: decks.rows[0].deck_id })).code).toBe('REVIEW_INPUT_INVALID');
  expect((await refusal({ deckId: randomUUID() })).code).toBe('REQUEST_FAILED');
});

test('a suspended or deleted card is never next, and a deleted one leaves its reviews', async () => {
  const { add, next, execute, review, column } = await newLearner(app);
  const [, gone] = await add(['resting', 'x'], ['gone', 'x']);
  await review(gone, 'Again');
  app.clock.advance(DAY);
  await execute("UPDATE cards SET suspended = TRUE WHERE front_text = 'resting'; DELETE FROM cards WHERE reps = 1");
  expect([await next(), await next({ tags: ['x'] })]).toEqual([null, null]);
  await expect(review(gone, 'Good')).rejects.toThrow(/No such card/);
  expect(await column('SELECT card_id FROM review_events')).toEqual([gone]);
  await execute('UPDATE cards SET suspended = FALSE WHERE suspended = TRUE');
  expect(await next({ tags: ['x'] })).toBe('resting');
});

test('retries at once record one review, and an edit leaves its schedule alone', async () => {
  const { add, review, query, execute, data } = await newLearner(app);
  const [cardId] = await add(['q']);
  const reviewId = randomUUID();
  const tries = await Promise.allSettled(Array.from({ length: 12 }, () => review(cardId, 'Good', { reviewId })));
  const [{ value: done }, ...others] = tries.toSorted((a, b) => a.status.localeCompare(b.status));
  const schedule = {
    cardId,
    dueAt: done.dueAt,
    intervalSeconds: 600,
    scheduledDays: 0,
    state: 'learning',
    reps: 1,
    lapses: 0,
  };
  expect(done).toMatchObject({ ...schedule, reviewId, rating: 'Good' });
  for (const { reason } of others)
    expect(reason).toMatchObject({ code: 'REVIEW_EVENT_CONFLICT', details: { reviewSchedule: schedule } });
  expect((await query('SELECT * FROM review_events')).rows).toEqual([
    {
      review_event_id: done.reviewEventId,
      card_id: cardId,
      replica_id: (await data('me')).agentWorkspaceReplicaId,
      client_event_id: `agent-review:${reviewId}`,
      rating: 2,
      reviewed_at_client: done.reviewedAt,
      reviewed_at_server: done.reviewedAt,
    },
  ]);
  const { rows } = await execute("UPDATE cards SET back_text = 'new' WHERE reps = 1 RETURNING due_at, fsrs_step_index");
  expect(rows).toEqual([{ due_at: done.dueAt, fsrs_step_index: 1 }]);
});

test('a reviewId belongs to one card of one connection, and a review may not precede the last', async () => {
  const { add, review, credential } = await newLearner(app);
  const [one, other] = await add(['one'], ['other']);
  const reviewId = randomUUID();
  await review(one, 'Good', { reviewId });
  await expect(review(other, 'Good', { reviewId })).rejects.toMatchObject({ code: 'REVIEW_ID_CARD_MISMATCH' });
  const second = agentOf(app, (await credential('key')).secret);
  expect((await second.review(one, 'Good', { reviewId })).reps).toBe(2);
  app.clock.advance(-MINUTE);
  await expect(review(one, 'Good')).rejects.toMatchObject({ code: 'REVIEW_STALE' });
});

test("the owner's daily limit holds back new cards until the learner's next day", async () => {
  const { add, review, next, own } = await newLearner(app);
  app.clock.advance(DAY - (app.clock() % DAY) + 12 * HOUR);
  const [first] = await add(['first'], ['second']);
  await own('change_workspace', { newCardsPerDay: 1 });
  await review(first, 'Easy', { reviewedTimeZone: 'America/Sao_Paulo' });
  app.clock.advance(18 * HOUR);
  expect(await next()).toBe(null);
  app.clock.advance(2 * HOUR);
  expect(await next()).toBe('second');
});
