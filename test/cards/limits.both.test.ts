import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { executeSql, querySql } from '../../src/cards/sql/run.js';
import { startApp } from '../support/app.js';
import { newLearner } from './support.js';

const app = await startApp({}, { worker: false });

const insert = (count, back = 'b') =>
  `INSERT INTO cards (front_text, back_text) VALUES ${Array.from({ length: count }, (_, n) => `('q${n}', '${back}')`)}`;

test('a statement writes 100 rows and no more, and reads the first 100', async () => {
  const { execute, query, column } = await newLearner(app);
  await expect(execute(insert(101))).rejects.toThrow(/at most 100 rows/);
  await execute(insert(100));
  expect((await execute("UPDATE cards SET back_text = 'c' WHERE reps = 0")).affectedCount).toBe(100);
  await expect(execute(`${insert(1)}; DELETE FROM cards WHERE reps = 0`)).rejects.toThrow(
    /^Statement 2.*over 100 rows/,
  );
  expect(await column('SELECT COUNT(*) FROM cards')).toEqual([100]);
  await execute(insert(50));
  expect(await query('SELECT reps FROM cards LIMIT 500')).toMatchObject({
    rowCount: 100,
    totalRowCount: 150,
    limit: 100,
    hasMore: true,
  });
  const twoSteps = await execute("DELETE FROM cards WHERE back_text = 'c'; DELETE FROM cards WHERE reps = 0");
  expect(twoSteps.affectedCountTotal).toBe(150);
});

test('a long SELECT is cut to the rows that fit each face, and can be resumed', async () => {
  const { execute, http, key, column } = await newLearner(app);
  await execute(insert(100, 'x'.repeat(500)));
  const sql = 'SELECT front_text, back_text FROM cards';
  const overMcp = (await app.tool(key, 'sql_query', { sql })).body.result.content[0].text;
  for (const text of [overMcp, (await http('sql/query', { sql })).text]) {
    const { data } = JSON.parse(text);
    expect(text.length).toBeLessThanOrEqual(48_000);
    expect(text.length + JSON.stringify(data.rows.at(-1)).length + 1).toBeGreaterThan(48_000);
    expect(data).toMatchObject({ rowsTruncated: true, hasMore: true, limit: 100, rowCount: data.rows.length });
    expect((await column(`${sql} OFFSET ${data.rowCount}`))[0]).toBe(`q${data.rowCount}`);
  }
});

test('a read that cannot fit is refused, and a write gives up its echo and then its rows', async () => {
  const { execute, query } = await newLearner(app);
  const inserted = await execute(insert(1, 'x'.repeat(50_000)));
  expect(inserted).toMatchObject({
    sqlOmitted: true,
    rowsOmitted: false,
    sql: expect.stringMatching(/^.{117}\.\.\.$/),
  });
  const updated = await execute("UPDATE cards SET card_type = 'long' WHERE reps = 0 RETURNING *");
  expect(updated).toMatchObject({ sqlOmitted: false, rowsOmitted: true, rows: [], affectedCount: 1 });
  for (const sql of ['SELECT * FROM cards', 'SHOW TABLES; SELECT back_text FROM cards']) {
    await expect(query(sql)).rejects.toMatchObject({ code: 'QUERY_RESULT_TOO_LARGE' });
  }
});

const slow = Array.from({ length: 400 }, (_, n) => `back_text LIKE '%${'a_'.repeat(100)}${n}%'`).join(' OR ');

test('a slow statement is stopped with nothing written, while other calls in its workspace go on', async () => {
  const learner = await newLearner(app);
  await learner.execute(insert(100, 'a'.repeat(9000)));
  const call = { ...app.services, caller: learner.owner, workspace: learner.workspace, timeLimitMs: 3000 };
  const ended = [];
  const stopped = [
    executeSql(call, `${insert(1)}; DELETE FROM cards WHERE ${slow}`),
    querySql(call, `SELECT COUNT(*) FROM cards WHERE ${slow}`),
  ].map((running) => running.catch(({ code }) => ended.push(code)));
  await sleep(100);
  await learner.add(['meanwhile']);
  ended.push('another write');
  await Promise.all(stopped);
  expect(ended).toEqual(['another write', 'time_limit', 'time_limit']);
  expect(await learner.column('SELECT COUNT(*) FROM cards')).toEqual([101]);
});

test("a condition that is slow on the call's own new rows is stopped within the transaction", async () => {
  const { owner, workspace, column } = await newLearner(app);
  const call = { ...app.services, caller: owner, workspace, timeLimitMs: 2500 };
  const sql = `${insert(100, 'a'.repeat(9000))}; DELETE FROM cards WHERE ${slow}`;
  await expect(executeSql(call, sql)).rejects.toMatchObject({ code: 'time_limit' });
  expect(await column('SELECT COUNT(*) FROM cards')).toEqual([0]);
});

test('writes that race each take a row once', async () => {
  const { execute, column } = await newLearner(app);
  await execute(insert(5));
  const claims = Array.from({ length: 8 }, (_, n) =>
    execute(`UPDATE cards SET back_text = 'by ${n}' WHERE back_text = 'b'`),
  );
  expect((await Promise.all(claims)).map(({ affectedCount }) => affectedCount).sort()).toEqual([
    0, 0, 0, 0, 0, 0, 0, 5,
  ]);
  expect(await column('SELECT COUNT(DISTINCT back_text) FROM cards')).toEqual([1]);
});
