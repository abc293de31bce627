import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { addWholeCards } from '../../src/cards/bulk.js';
import { newCard } from '../../src/cards/card.js';
import { learnerDay } from '../../src/cards/day.js';
import { DAY, HOUR } from '../../src/platform/clock.js';
import { newLearner } from '../cards/support.js';
import { startApp } from '../support/app.js';
import { signIn, visitor } from '../support/session.js';

const app = await startApp({}, { worker: false });
const timeZone = 'America/Sao_Paulo';
const frontsOf = ({ cards }) => cards.map(({ frontText }) => frontText);

test("the routes take the owner's session, and neither a key nor another owner", async () => {
  const [learner, stranger] = [await newLearner(app), await newLearner(app)];
  await learner.add(['q', 'a']);
  const route = `GET /api/v1/workspaces/${learner.workspace.id}/review?timeZone=UTC&tags=a`;
  expect((await visitor(app, await signIn(app, learner))(route)).body.card.frontText).toBe('q');
  expect((await visitor(app, await signIn(app, stranger))(route)).status).toBe(404);
  expect((await learner.api(route.replace('/api/v1', ''))).status).toBe(403);
});

test('cards are browsed by words, tag, deck and state, a page at a time', async () => {
  const { own, add, review } = await newLearner(app);
  const [first] = await add(['Ação penal', 'Law'], ['Ação civil', 'law'], ['Mitosis', 'bio']);
  const made = await own('add_card', { frontText: ' Meiosis ', tags: ['bio'] });
  await own('change_card', { cardId: made.id, suspended: true });
  await review(first, 'Easy');
  const deck = await own('add_deck', { name: 'Law', tags: ['LAW'] });
  const found = async (filter) => frontsOf(await own('browse_cards', filter));
  expect(await found({ search: 'PENAL acao' })).toEqual(['Ação penal']);
  expect(await found({ deckId: deck.id, state: 'new' })).toEqual(['Ação civil']);
  expect(await found({ tag: 'bio', state: 'suspended' })).toEqual(['Meiosis']);
  expect((await own('list_card_ids', { state: 'review' })).ids).toEqual([first]);
  const page = await own('browse_cards', { limit: 2 });
  const rest = await own('browse_cards', { limit: 2, cursor: page.nextCursor });
  expect([...frontsOf(page), ...frontsOf(rest)]).toEqual(['Meiosis', 'Ação penal', 'Ação civil', 'Mitosis']);
  expect([page.total, rest.nextCursor]).toEqual([4, null]);
  expect(await own('list_decks')).toMatchObject({
    decks: [{ total: 2, new: 1, due: 0, examAt: null }],
    all: { total: 4, new: 2 },
  });
});

test('a search ignores accents all through a long card, and takes signs as they are', async () => {
  const { own, add } = await newLearner(app);
  const start = 'word '.repeat(60);
  await add([`${start}AÇÃO`], [`${start}acao`], [`${start}ação[*?.\\(é`], [`${start}acaso é`]);
  const endings = async (search) =>
    frontsOf(await own('browse_cards', { search })).map((front) => front.slice(start.length));
  for (const search of ['acao', 'Ação', 'word açao'])
    expect((await endings(search)).sort()).toEqual(['AÇÃO', 'acao', 'ação[*?.\\(é']);
  expect(await endings('o[*?.\\(e')).toEqual(['ação[*?.\\(é']);
  for (const search of ['a?ao', 'a*o', 'a.ao', '[a]cao', '\u0301', 'ⅷ'.repeat(200)])
    expect(await endings(search)).toEqual([]);
});

test('a search for a number finds only the cards that have it', async () => {
  const { own, add } = await newLearner(app);
  await add(['What is Avogadro known for?'], ['log 10']);
  for (const search of ['1', '0', '10']) expect(frontsOf(await own('browse_cards', { search }))).toEqual(['log 10']);
});

test("tagging in bulk keeps the tags' counts right, and passes over another owner's cards", async () => {
  const [{ own, add }, stranger] = [await newLearner(app), await newLearner(app)];
  const cardIds = [...(await add(['a', 'old', 'Geo'], ['b', 'OLD'])), ...(await stranger.add(['c', 'old']))];
  expect(await own('change_cards', { cardIds, addTags: ['geo', 'new', 'NEW'], removeTags: ['old'] })).toEqual({
    count: 2,
  });
  expect((await own('list_tags')).tags.map(Object.values)).toEqual([
    ['geo', 1],
    ['Geo', 1],
    ['new', 2],
  ]);
  expect((await stranger.own('list_tags')).tags).toEqual([{ tag: 'old', cardCount: 1 }]);
});

test('the bin restores what an assistant deleted, with its schedule', async () => {
  const { own, add, review, execute, query } = await newLearner(app);
  const [kept] = await add(['kept', 'x'], ['lost']);
  await review(kept, 'Good');
  const { rows } = await query('SELECT * FROM cards LIMIT 1');
  await execute('DELETE FROM cards WHERE lapses = 0');
  expect(frontsOf(await own('list_deleted_cards'))).toEqual(['kept', 'lost']);
  expect(await own('restore_cards', { cardIds: [kept] })).toEqual({ count: 1 });
  expect(await own('empty_card_bin')).toEqual({ count: 1 });
  expect(await query("SELECT * FROM cards WHERE tags OVERLAP ('x')")).toMatchObject({ rows, totalRowCount: 1 });
});

test('a review shows what each rating would do, and can be undone until the card has another', async () => {
  const { own, add, column, next } = await newLearner(app);
  const [cardId] = await add(['q', 'x']);
  await own('change_workspace', { learningStepsMinutes: [5, 30], enableFuzz: false });
  const asked = await own('next_review', { timeZone });
  expect(asked).toMatchObject({
    counts: { new: 1, due: 0 },
    card: { intervals: { Again: 300, Good: 1800, Easy: 8 * 86_400 } },
  });
  const grade = (rating) =>
    own('record_review', { cardId, reviewId: randomUUID(), rating, reviewedTimeZone: timeZone });
  const { reviewEventId, intervalSeconds } = await grade('Good');
  expect(intervalSeconds).toBe(1800);
  app.clock.advance(HOUR);
  await grade('Good');
  await expect(own('undo_review', { timeZone, reviewEventId })).rejects.toMatchObject({ code: 'conflict' });
  await own('undo_review', { timeZone });
  expect((await own('undo_review', { timeZone, reviewEventId })).card).toMatchObject({
    state: 'new',
    reps: 0,
    dueAt: null,
  });
  expect([await next({ tags: ['x'] }), await column('SELECT COUNT(*) FROM review_events')]).toEqual(['q', [0]]);
  await expect(own('undo_review', { timeZone })).rejects.toMatchObject({ code: 'not_found' });
});

test('progress counts reviews by day, the load ahead, and recall of learnt cards only', async () => {
  const { own, add, review } = await newLearner(app);
  app.clock.advance(DAY - (app.clock() % DAY) + 12 * HOUR);
  const ids = await add(['a'], ['b'], ['c']);
  await own('change_workspace', { enableFuzz: false });
  for (const id of ids) await review(id, 'Easy');
  app.clock.advance(DAY);
  await review(ids[0], 'Again');
  await review(ids[1], 'Hard');
  const { days, load, retention, streak, today } = await own('review_progress', { timeZone });
  expect(days).toMatchObject([
    { reviews: 3, new: 3, tested: 0 },
    { date: today, reviews: 2, tested: 2, recalled: 1 },
  ]);
  expect([streak, retention[0].rate, load[0], load[7].due]).toEqual([2, 0.5, { date: today, due: 1 }, 1]);
});

test('a streak goes back further than the year of reviews that is shown', async () => {
  const { own, workspace } = await newLearner(app);
  const events = [...Array(800).keys(), 801].map((ago) => {
    const reviewedAt = app.clock() - ago * DAY;
    return { rating: 'Good', reviewedAt, day: learnerDay(reviewedAt, 'UTC'), state: 'review', imported: true };
  });
  await addWholeCards(app.services, workspace, [{ ...newCard({ frontText: 'q' }, 0), events }]);
  const { streak, days } = await own('review_progress', { timeZone: 'UTC' });
  expect([streak, days.length]).toEqual([800, 366]);
});

test('deleting the only workspace removes its cards and leaves an empty one', async () => {
  const { own, add, review, workspace, next } = await newLearner(app);
  await review((await add(['q', 'x'], ['r']))[0], 'Good');
  await expect(own('change_workspace', { learningStepsMinutes: [10, 1] })).rejects.toThrow(/longer than the last/);
  await own('delete_workspace');
  expect((await own('list_own_workspaces')).workspaces).toMatchObject([{ name: 'Personal', cardCount: 0 }]);
  expect(await next()).toBe(null);
  for (const table of ['cards', 'card_tags', 'tags', 'review_events']) {
    expect(
      await app.services.db.selectFrom(table).selectAll().where('workspace_id', '=', workspace.id).execute(),
    ).toEqual([]);
  }
});
