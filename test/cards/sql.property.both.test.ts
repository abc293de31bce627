import fc from 'fast-check';
import { expect, test } from 'vitest';
import { executeSql, querySql } from '../../src/cards/sql/run.js';
import { createWorkspace, openWorkspace } from '../../src/cards/workspaces.js';
import { startApp } from '../support/app.js';
import { runs } from '../support/property.js';
import { content, literal, select, write } from './model.js';
import { newLearner } from './support.js';

const app = await startApp({}, { worker: false });

const COLUMNS = 'front_text, back_text, card_type, tags, suspended';
const insert = (cards) => `INSERT INTO cards (${COLUMNS}) VALUES ${cards.map((card) => literal(Object.values(card)))}`;

function sqlIn(caller, { id }) {
  const call = async () => ({ ...app.services, caller, workspace: await openWorkspace(app.services.db, caller, id) });
  return {
    query: async (text) => querySql(await call(), text),
    execute: async (text) => executeSql(await call(), text),
  };
}

/** Forty cards from several instants, some of them reviewed. */
async function studied(seed) {
  const learner = await newLearner(app);
  for (let round = 0; round < 4; round++) {
    const { rows } = await learner.execute(insert(fc.sample(content, { numRuns: 10, seed: seed + round })));
    for (const rating of ['Good', 'Again', 'Easy'].slice(0, round)) {
      app.clock.advance(3_600_000);
      for (const { card_id } of rows.slice(0, 5 - round)) await learner.review(card_id, rating);
    }
  }
  const { rows } = await learner.query('SELECT * FROM cards');
  rows.sort((a, b) => b.created_at.localeCompare(a.created_at) || a.card_id.localeCompare(b.card_id));
  return { ...sqlIn(learner.owner, learner.workspace), cards: rows };
}

const [mine, neighbour] = [await studied(1), await studied(11)];
const instants = mine.cards.flatMap((card) => [card.created_at, card.due_at ?? card.updated_at]);

test('a SELECT gives the rows that a naive model gives', async () => {
  await fc.assert(
    fc.asyncProperty(select(instants), async ({ sql, run }) => {
      const { rows, totalRowCount, hasMore } = await mine.query(sql);
      expect({ rows, totalRowCount, hasMore }, sql).toEqual(run(mine.cards));
    }),
    runs(700),
  );
});

test('batches of writes leave the cards, tags and counts that a naive model leaves', async () => {
  const { owner } = await app.newUser();
  const sorted = (cards) => cards.map((card) => literal(Object.values(card))).sort();
  const batches = fc.array(fc.array(write(), { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 });
  const { query, execute } = sqlIn(owner, await createWorkspace(app.services, owner, 'Model'));
  await fc.assert(
    fc.asyncProperty(fc.array(content, { minLength: 5, maxLength: 12 }), batches, async (first, calls) => {
      let cards = first;
      await execute(`DELETE FROM cards WHERE reps = 0; ${insert(first)}`);
      for (const writes of calls) {
        const reply = await execute(writes.map(({ sql }) => sql).join(';\n'));
        for (const [at, { run }] of writes.entries()) {
          const [left, affected] = run(cards);
          expect((reply.statements?.[at] ?? reply).affectedCount).toBe(affected);
          cards = left;
        }
      }
      const unnested = 'FROM cards UNNEST tags AS tag';
      const { statements } = await query(
        `SELECT ${COLUMNS} FROM cards; SELECT COUNT(*) FROM cards; SELECT tag, COUNT(*) ${unnested} GROUP BY tag; SELECT tag, COUNT(card_id) ${unnested} GROUP BY tag`,
      );
      const [all, total, counted, joined] = statements.map(({ rows }) => rows);
      expect(sorted(all)).toEqual(sorted(cards));
      expect(total).toEqual([{ count: cards.length }]);
      expect(counted).toEqual(joined);
      expect(counted.flatMap(({ tag, count }) => Array(count).fill(tag)).sort()).toEqual(
        cards.flatMap(({ tags }) => tags).sort(),
      );
    }),
    runs(40),
  );
});

const WORDS =
  `( ) , ; ' * = < >= NULL TRUE 0 -1 1.5 99999999999999999999 '' '%' () {a,b} NOW() OR NOT DISTINCT MIN(tags) SUM(reps) COUNT(*)
  decks workspace review_events workspaces workspace_id name tags metadata deleted_at created_at source_ref algorithm __proto__ constructor \0 \ud800`.split(
    /\s+/,
  );

const mangled = (statement) =>
  fc
    .tuple(statement, fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom('', ...WORDS)), { maxLength: 2 }))
    .map(([{ sql }, edits]) => {
      const tokens = sql.match(/'(?:[^']|'')*'|\w+|[<>!]=|\S/g);
      for (const [at, removed, added] of edits) tokens.splice(at % tokens.length, removed, added);
      return tokens.join(' ');
    });

test('no statement, well formed or mangled, fails as a server error or reaches another workspace', async () => {
  const { query, execute } = await studied(21);
  const foreign = neighbour.cards.map(({ card_id }) => card_id);
  await fc.assert(
    fc.asyncProperty(mangled(fc.oneof(select(instants), write())), async (sql) => {
      const reply = await (sql.includes('SELECT') ? query : execute)(sql).catch((error) => {
        expect(['invalid_sql', 'invalid_argument'], `${sql}\n${error.stack}`).toContain(error.code);
        return {};
      });
      expect(foreign.filter((id) => JSON.stringify(reply).includes(id))).toEqual([]);
    }),
    runs(500),
  );
  expect((await neighbour.query('SELECT * FROM cards')).rows).toEqual(neighbour.cards);
});

test('every column of every table either works in each clause or is refused as invalid', async () => {
  const forms = (table, name) => [
    `SELECT ${name}, MIN(${name}), MAX(${name}), COUNT(DISTINCT ${name}) FROM ${table} GROUP BY ${name} HAVING MAX(${name}) >= 'a' OR ${name} = 1 OR MIN(${name}) IS NULL ORDER BY ${name}`,
    `SELECT SUM(${name}), AVG(${name}) FROM ${table} HAVING SUM(${name}) IN (1, 2.5) OR AVG(${name}) > '1'`,
    `SELECT ${name} FROM ${table} GROUP BY ${name} HAVING ${name} ILIKE '%a' AND LOWER(${name}) IN ('a')`,
    `SELECT ${name} FROM ${table} WHERE MATCH('1') ORDER BY ${name} DESC`,
    `SELECT COUNT(*) FROM ${table} WHERE ${name} < 1.5 OR ${name} > TRUE OR ${name} <= NOW() OR ${name} IN (1, 'a', NULL, FALSE, 0.5, 9999999999999) OR LOWER(${name}) IN ('a')`,
    `SELECT COUNT(*) FROM ${table} WHERE ${name} ILIKE '2%' OR ${name} LIKE 'a' OR ${name} = NULL`,
  ];
  for (const { table_name } of (await mine.query('SHOW TABLES')).rows) {
    for (const { column_name } of (await mine.query(`DESCRIBE ${table_name}`)).rows) {
      for (const sql of forms(table_name, column_name)) {
        const outcome = await mine.query(sql).catch((error) => error);
        expect(['select', 'invalid_sql'], `${sql}\n${outcome.message}`).toContain(
          outcome.statementType ?? outcome.code,
        );
      }
    }
  }
});
