import { randomUUID } from 'node:crypto';
import { median, must, timed, withServer } from './measure.mjs';

const SMALL = 1000;

/** A workspace with `size` cards, each with one of twenty tags and a tag that all have. */
async function workspaceOf(agent, size) {
  const { workspaceId } = (await agent('workspaces', { name: `${size} cards` })).workspace;
  const call = (path, json) => agent(path, { workspaceId, ...json });
  let count = 0;
  const row = () => `('Question ${++count}?', '${'An answer. '.repeat(8)}', ('topic${count % 20}', 'all'))`;
  const statement = () => `INSERT INTO cards (front_text, back_text, tags) VALUES ${Array.from({ length: 100 }, row)}`;
  const insert = (rows) => call('sql/execute', { sql: Array.from({ length: rows / 100 }, statement).join('; ') });
  while (count < size) await insert(SMALL);
  return {
    call,
    insert,
    query: (sql) => call('sql/query', { sql }),
    execute: (sql) => call('sql/execute', { sql }),
  };
}

async function review({ call }) {
  const { cardId } = (await call('reviews/next')).card;
  await call('reviews/reveal', { cardId });
  await call('reviews/submit', { cardId, reviewId: randomUUID(), rating: 'Easy', reviewedTimeZone: 'UTC' });
}

const FLAT = {
  'A limited SELECT': ({ query }) => query('SELECT card_id, front_text FROM cards LIMIT 20'),
  'A limited SELECT of one tag': ({ query }) =>
    query("SELECT front_text FROM cards WHERE tags OVERLAP ('topic7') LIMIT 20"),
  'A limited SELECT sorted by front': ({ query }) => query('SELECT front_text FROM cards ORDER BY front_text LIMIT 20'),
  'A duplicate check': ({ query }) => query("SELECT card_id FROM cards WHERE LOWER(front_text) = 'question 77?'"),
  'A one-row UPDATE': ({ execute }) => execute("UPDATE cards SET back_text = 'New' WHERE front_text = 'Question 77?'"),
  'The next card of a tag': ({ call }) => call('reviews/next', { tags: ['topic7'] }),
  'Ask, reveal and grade a card': review,
  'A count of each tag': ({ query }) =>
    query('SELECT tag, COUNT(*) AS n FROM cards UNNEST tags AS tag GROUP BY tag ORDER BY n DESC'),
};

const HEAVY = {
  'MATCH that finds one card': ({ query }) => query("SELECT card_id FROM cards WHERE MATCH('question 777?')"),
  'A count by state': ({ query }) => query('SELECT fsrs_card_state, COUNT(*) FROM cards GROUP BY fsrs_card_state'),
  'An INSERT batch of 5,000 rows': ({ insert }) => insert(5000),
};

/** The baseline of a call is the same call at 1,000 cards. The two take turns, so that a busy machine slows both. */
export function cards({ profile, large }) {
  return withServer(profile, async ({ http, tool, command }) => {
    const size = large ? 100_000 : 10_000;
    async function account(cardCount) {
      const email = `${cardCount}@example.test`;
      await command('user', 'create', email);
      const [{ key }] = await command('key', 'create', '--user', email);
      const agent = async (path, json) => (await must(http(`/v1/agent/${path}`, { token: key, json }))).body.data;
      return { ...(await workspaceOf(agent, cardCount)), list: () => must(tool(key, 'list_workspaces')) };
    }
    const [small, big] = [await account(SMALL), await account(size)];
    const at = `at ${size.toLocaleString('en')} cards`;
    const rows = [];
    for (const [name, work] of Object.entries({ ...FLAT, 'The list of workspaces': ({ list }) => list() })) {
      const [few, many] = [[], []];
      for (let round = 0; round < 61; round++) {
        few.push(await timed(() => work(small)));
        many.push(await timed(() => work(big)));
      }
      rows.push({ work: `${name}, ${at} against 1,000`, ours: median(many), baseline: median(few), unit: 'ms' });
    }
    for (const [name, work] of Object.entries(HEAVY)) {
      const taken = [];
      for (let round = 0; round < 5; round++) taken.push(await timed(() => work(big)));
      rows.push({ work: `${name}, ${at}`, ours: median(taken), unit: 'ms' });
    }
    return rows;
  });
}
