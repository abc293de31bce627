import { expect, test } from 'vitest';
import { followEdition } from '../../src/cards/editions.js';
import { formatPassage } from '../../src/library/address.js';
import { startApp } from '../support/app.js';
import { agentOf, newLearner } from './support.js';

const app = await startApp();
const RULE = 'The term for an appeal is fifteen working days.';

const citing = (front, ref) =>
  `INSERT INTO cards (front_text, back_text, source_ref) VALUES ('${front}', 'b', '${ref}')`;

/** A learner with a card that cites the second of three pages. */
async function cited() {
  const learner = await newLearner(app);
  const { id: memoryId } = await learner.importFile('code.txt', `Preface.\f${RULE}\fIndex.`);
  const ref = formatPassage({ memoryId, revision: 1, page: 2, start: 0, end: RULE.length });
  const [{ card_id: cardId }] = (await learner.execute(citing('Term?', ref))).rows;
  const scoped = async (scope) =>
    agentOf(app, (await learner.credential('key', scope && { library: 'read', scope })).secret);
  return { ...learner, memoryId, ref, cardId, scoped };
}

test('the answer quotes and cites the source, and the question does not', async () => {
  const { data, column, cardId, memoryId, ref } = await cited();
  expect((await data('reviews/next', {})).card).toEqual({ cardId, frontText: 'Term?' });
  expect((await data('reviews/reveal', { cardId })).source).toMatchObject({ trecho: RULE, citacao: { pagina: 2 } });
  expect(await column(`SELECT source_ref FROM cards WHERE source_memory_id = '${memoryId}'`)).toEqual([ref]);
});

test('outside a scope the source is null in every clause, cannot be cited, and survives an edit', async () => {
  const learner = await cited();
  const { memoryId, ref, cardId } = learner;
  const other = await learner.importFile('other.txt', 'Something else.');
  await learner.add(['No source']);
  const scopes = [
    undefined,
    { only: { memories: [other.id], collections: [] }, types: ['content'] },
    { only: null, types: ['note'] },
  ];
  for (const scope of scopes) {
    const { column, query, execute, data } = await learner.scoped(scope);
    const count = async (where) => (await column(`SELECT COUNT(*) FROM cards WHERE ${where}`))[0];
    const probes = [
      `source_memory_id = '${memoryId}'`,
      `NOT source_memory_id = 'x'`,
      "source_ref LIKE '%'",
      "source_ref > ''",
      `MATCH('${memoryId}')`,
      'source_ref IS NOT NULL',
    ];
    for (const probe of probes) expect(await count(probe), probe).toBe(0);
    expect(await column('SELECT front_text FROM cards ORDER BY source_ref DESC')).toEqual(['No source', 'Term?']);
    const { rows } = await query(
      'SELECT source_memory_id, COUNT(*), MAX(source_ref) FROM cards GROUP BY source_memory_id',
    );
    expect(rows).toEqual([{ source_memory_id: null, count: 2, max_source_ref: null }]);
    const edited = await execute(
      `UPDATE cards SET back_text = 'c' WHERE card_id = '${cardId}' RETURNING source_ref, source_memory_id`,
    );
    expect(edited.rows).toEqual([{ source_ref: null, source_memory_id: null }]);
    expect((await execute(`DELETE FROM cards WHERE source_ref = '${ref}'`)).affectedCount).toBe(0);
    expect(await data('reviews/reveal', { cardId })).not.toHaveProperty('source');
    const [hidden, absent] = await Promise.all(
      [ref, 'nothing.1.1.0.5'].map((each) => execute(citing('q', each)).catch(String)),
    );
    expect(hidden).toMatch(/names no passage/);
    expect(hidden).toBe(absent);
  }
  expect(await learner.column('SELECT source_ref FROM cards WHERE source_ref IS NOT NULL')).toEqual([ref]);
});

test("a card may cite an item, which only a scope with the item's type shows", async () => {
  const { api, execute, memoryId, scoped } = await cited();
  const { id } = (await api('POST /items', { memoryId, type: 'idea', text: 'Count them.', page: 3 })).body;
  await execute(citing('Idea?', id));
  const seenWith = async (type) =>
    (await scoped({ only: null, types: [type] })).column('SELECT front_text FROM cards WHERE source_ref IS NOT NULL');
  expect([await seenWith('idea'), await seenWith('content'), await seenWith('note')]).toEqual([
    ['Idea?'],
    ['Term?'],
    [],
  ]);
});

test("another owner's passage cannot be cited", async () => {
  const { ref } = await cited();
  await expect((await newLearner(app)).execute(citing('q', ref))).rejects.toMatchObject({ code: 'REQUEST_FAILED' });
});

test('a card keeps its quotation through a new edition, follows it to its page, and outlives the source', async () => {
  const { key, api, own, data, settled, column, memoryId, cardId, ref } = await cited();
  expect(await own('count_cards_by_page', { id: memoryId })).toEqual({
    total: 1,
    pages: [{ page: 2, cards: 1 }],
    pagesWithoutCards: [1, 3],
  });
  const pages = ['New preface.', 'Foreword.', RULE];
  await app.upload(key, `PUT /memories/${memoryId}/file`, 'code.txt', pages.join('\f'));
  expect((await settled(memoryId)).revision).toBe(2);
  await followEdition(app.services.db, memoryId, pages);
  expect((await own('list_cards_of_page', { id: memoryId, page: 3 })).cards).toMatchObject([
    { id: cardId, source: { ref } },
  ]);
  expect((await own('get_card', { cardId })).passage.text).toBe(RULE);

  await api(`DELETE /memories/${memoryId}`);
  expect(await data('reviews/reveal', { cardId })).toEqual({ workspaceId: expect.any(String), cardId, backText: 'b' });
  expect(await column('SELECT source_ref FROM cards')).toEqual([null]);
  await api(`POST /memories/${memoryId}/restore`);
  expect(await column('SELECT source_ref FROM cards')).toEqual([ref]);
});
