import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { newLearner } from './support.js';

const app = await startApp({}, { worker: false });
const reader = await newLearner(app);
await reader.execute(String.raw`INSERT INTO cards (front_text, back_text, tags) VALUES
  ('zèbre', 'two
lines', ('Fauna', 'fr')), ('Écluse', '50% \ [off]*', ('fr')), ('eau', 'it''s; SELECT  water', ('fr', 'a,b')), ('Ba', 'ΟΔΟΣ', ())`);
const fronts = (where) => reader.column(`SELECT front_text FROM cards WHERE ${where} ORDER BY front_text`);
const ALL = ['Ba', 'eau', 'Écluse', 'zèbre'];

describe('conditions', () => {
  test.each([
    ["back_text LIKE 'two%lines' AND back_text LIKE 'two_lines'", ['zèbre']],
    [String.raw`back_text LIKE '%\ [off]*'`, ['Écluse']],
    ["back_text = 'it''s; SELECT  water'", ['eau']],
    ["front_text ILIKE 'éCL%'", ['Écluse']],
    ["LOWER(front_text) = 'ÉCLUSE'", ['Écluse']],
    ["back_text ILIKE '%σ'", ['Ba']],
    ["front_text BETWEEN 'e' AND 'f'", ['eau', 'Écluse']],
    ["front_text NOT IN ('eau', 'Ba')", ['Écluse', 'zèbre']],
    [`tags OVERLAP '{"a,b", Fauna}'`, ['eau', 'zèbre']],
    ["tags OVERLAP ['fr'] AND tags OVERLAP ARRAY['Fauna']", ['zèbre']],
    ['tags = {fr, Fauna}', ['zèbre']],
    ["tags = '{}'", ['Ba']],
    ["tags IN ('fr') OR LOWER(tags) NOT IN ('fr')", []],
    ["reps = '0'", []],
    ["reps >= '0' AND reps < 0.5", ALL],
    ['due_at = NULL OR NOT due_at < NOW()', []],
    ["due_at NOT LIKE 'x'", []],
    ["created_at > '2001-01-01' AND created_at LIKE '2%T%Z'", ALL],
    ["created_at BETWEEN NOW() - INTERVAL '1 day' AND NOW()", ALL],
    ["created_at > NOW() + INTERVAL '2 hours'", []],
    ["MATCH('fauna FR')", ['zèbre']],
    ["MATCH('author') OR MATCH('null') OR MATCH('false')", []],
    [`${'('.repeat(16)}reps=0${')'.repeat(16)}`, ALL],
  ])('%s', async (where, expected) => expect(await fronts(where)).toEqual(expected));

  test('an instant written with a space or an offset is read as that instant', async () => {
    const inAMinute = new Date(app.clock() + 60_000).toISOString().slice(0, 19);
    expect(await fronts(`created_at < '${inAMinute.replace('T', ' ')}'`)).toEqual(ALL);
    expect(await fronts(`created_at < '${inAMinute}+03:00'`)).toEqual([]);
  });

  test('a chain of thousands of conditions runs', async () => {
    const { add, execute } = await newLearner(app);
    await add(['2999'], ['3000']);
    const chain = Array.from({ length: 3000 }, (_, n) => `front_text = '${n}'`).join(' OR ');
    expect((await execute(`DELETE FROM cards WHERE ${chain} RETURNING front_text`)).rows).toEqual([
      { front_text: '2999' },
    ]);
  });
});

describe('refusals name the cause', () => {
  const refusal = async (kind, sql) => (await reader.call(`sql/${kind}`, { sql })).error;

  test.each([
    ['query', "SELECT * FROM cards WHERE deck_id = 'x'", /saved tag filter.*card_id, front_text/],
    [
      'query',
      'SELECT *\nFROM cards JOIN decks',
      /^Statement 1, line 2, column 12: .*no joins.*A form that works: SELECT/s,
    ],
    ['query', 'SHOW TABLES; SELECT FROM cards', /^Statement 2, /],
    ['query', 'SHOW TABLES;; SHOW TABLES', /^Statement 2, /],
    ['query', 'SELECT * FROM cards WHERE front_text = "eau"', /single quotes/],
    ['query', "SELECT * FROM cards WHERE tags LIKE '%a%'", /OVERLAP/],
    ['query', "SELECT * FROM cards WHERE tags OVERLAP 'a'", /array of strings/],
    ['query', "SELECT * FROM cards WHERE metadata = 'a'", /cannot be used in WHERE/],
    ['query', 'SELECT * FROM decks ORDER BY tags', /cannot be used in ORDER BY/],
    ['query', "SELECT * FROM cards WHERE MATCH('  ')", /MATCH takes/],
    ['query', 'SELECT SUM(front_text) FROM cards', /numeric column: reps/],
    ['query', 'SELECT reps AS a, lapses AS a FROM cards', /both be named a/],
    ['query', 'SELECT * FROM cards OFFSET -1', /OFFSET takes/],
    ['query', 'SELECT * FROM constructor', /no table/],
    ['query', `SELECT * FROM cards WHERE ${'('.repeat(17)}reps = 0${')'.repeat(17)}`, /16 deep/],
    ['query', `SELECT * FROM cards WHERE ${Array(5001).fill('reps = 0').join(' OR ')}`, /at most 5000 conditions/],
    ['query', Array(51).fill('SHOW TABLES').join(';'), /at most 50 statements/],
    ['query', "DELETE FROM cards WHERE front_text = 'eau'", /sql_execute/],
    ['execute', 'DELETE FROM cards WHERE', /end of the text/],
    ['execute', "UPDATE cards SET back_text = 'a' || 'b' WHERE reps = 0", /concatenation/],
    ['execute', 'UPDATE cards SET due_at = NULL WHERE reps = 0', /due_at cannot be written/],
    ['execute', 'UPDATE cards SET back_text = 5 WHERE reps = 0', /takes a string/],
    ['execute', 'UPDATE cards SET back_text = NOW() WHERE reps = 0', /takes a string/],
    ['execute', 'DELETE FROM review_events WHERE rating = 0', /read-only/],
    ['execute', "INSERT INTO cards (front_text, back_text, tags) VALUES ('a', 'b', 'c', 'd')", /4 values for 3/],
    ['execute', "INSERT INTO cards (front_text, back_text, effort_level) VALUES ('a', 'b', 'fast')", /no column/],
  ])('%s %#', async (kind, sql, message) => {
    const error = await refusal(kind, sql);
    expect(error).toMatchObject({ code: 'QUERY_INVALID_SQL', message: expect.stringMatching(message) });
    expect(error.details.validationIssues).toEqual([{ path: 'sql', code: 'invalid_sql', message: error.message }]);
  });

  test('a blank text fails the whole batch, and names its statement', async () => {
    const error = await refusal(
      'execute',
      "DELETE FROM cards WHERE reps = 0; INSERT INTO decks (name, tags) VALUES ('a', (' '))",
    );
    expect(error).toEqual({
      code: 'REQUEST_FAILED',
      message: expect.stringMatching(/^Statement 2: A tag of a deck is blank/),
    });
    expect(await fronts('reps = 0')).toEqual(ALL);
  });
});

test('a read reports its page and echoes its text', async () => {
  const sql = "select  Front_Text AS Q\nfrom cards where back_text != 'a  b' order by q limit 2 offset 1 ;";
  expect(await reader.query(` ${sql} `)).toEqual({
    statementType: 'select',
    resource: 'cards',
    rows: [{ q: 'eau' }, { q: 'Écluse' }],
    rowCount: 2,
    totalRowCount: 4,
    rowsTruncated: false,
    limit: 2,
    offset: 1,
    hasMore: true,
    sql,
    normalizedSql: "select Front_Text AS Q from cards where back_text != 'a  b' order by q limit 2 offset 1",
    workspaceId: reader.workspace.id,
  });
});

test('* gives the columns of DESCRIBE, in its order, and then the unnested tag', async () => {
  const { statements } = await reader.query('DESCRIBE cards; SELECT * FROM cards UNNEST tags AS tag LIMIT 1');
  const [described, [row]] = statements.map(({ rows }) => rows);
  expect(Object.keys(row)).toEqual([...described.map(({ column_name }) => column_name), 'tag']);
  expect(row).toMatchObject({ deleted_at: null, suspended: false, tag: 'Fauna' });
  expect(row.metadata).toMatchObject({ version: 1, source: { label: null, createdAt: row.created_at } });
});

test('aggregates over no rows give zeros and nulls, and no groups', async () => {
  const none = 'FROM cards WHERE reps > 0';
  const { statements } = await reader.query(
    `SELECT COUNT(*), SUM(reps), AVG(reps), MAX(front_text) ${none}; SELECT reps ${none} GROUP BY reps`,
  );
  expect(statements.map(({ rows }) => rows)).toEqual([
    [{ count: 0, sum_reps: 0, avg_reps: null, max_front_text: null }],
    [],
  ]);
});

test('the statements of a batch see the earlier ones, and each gives its own rows', async () => {
  const { execute } = await newLearner(app);
  const reply =
    await execute(`INSERT INTO decks (name, tags) VALUES (' B ', (' x ', 'x')), ('A', ()) RETURNING name, tags;
    UPDATE decks SET tags = ('y') WHERE tags OVERLAP ('x'); DELETE FROM decks WHERE tags = ('y') RETURNING name, deleted_at;
    DELETE FROM decks WHERE name = 'B'`);
  expect(reply).toMatchObject({ statementType: 'batch', resource: null, statementCount: 4, affectedCountTotal: 4 });
  expect(reply.statements.map(({ rows }) => rows)).toEqual([
    [
      { name: 'B', tags: ['x'] },
      { name: 'A', tags: [] },
    ],
    [{ deck_id: expect.any(String) }],
    [{ name: 'B', deleted_at: null }],
    [],
  ]);
});

test('MATCH finds a phrase that runs through emphasis', async () => {
  const learner = await newLearner(app);
  await learner.execute(
    "INSERT INTO cards (front_text, back_text) VALUES ('Bold', 'It is **very** cold'), ('Plain', 'It is cold')",
  );
  expect(await learner.column("SELECT front_text FROM cards WHERE MATCH('is very cold')")).toEqual(['Bold']);
});
