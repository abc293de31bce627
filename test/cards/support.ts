import { randomUUID } from 'node:crypto';
import { openWorkspace } from '../../src/cards/workspaces.js';
import { cardOwnerOperations } from '../../src/connectors/cards/owner-operations.js';
import { perform } from '../../src/connectors/operation.js';

/** The agent API as one key calls it. `call` gives the envelope; the others give `data`, and throw a refusal. */
export function agentOf(app, key) {
  const http = (path, json?) => app.http(`/v1/agent/${path}`, { json, headers: { authorization: `ApiKey ${key}` } });
  const call = async (path, json?) => (await http(path, json)).body;
  async function data(path, json?) {
    const body = await call(path, json);
    if (!body.ok) throw Object.assign(new Error(body.error.message), body.error);
    return body.data;
  }
  const query = (sql) => data('sql/query', { sql });
  const execute = (sql) => data('sql/execute', { sql });
  return {
    http,
    call,
    data,
    query,
    execute,
    /** The first column of a SELECT. */
    column: async (sql) => (await query(sql)).rows.map((row) => Object.values(row)[0]),
    /** Makes a card for each `[front, ...tags]`, and gives their ids. */
    async add(...cards) {
      const rows = cards.map(([front, ...tags]) => `('${front}', 'Back', (${tags.map((tag) => `'${tag}'`)}))`);
      const added = await execute(`INSERT INTO cards (front_text, back_text, tags) VALUES ${rows}`);
      return added.rows.map((row) => row.card_id);
    },
    next: async (filter = {}) => (await data('reviews/next', filter)).card?.frontText ?? null,
    review: (cardId, rating, more = {}) =>
      data('reviews/submit', { cardId, reviewId: randomUUID(), rating, reviewedTimeZone: 'UTC', ...more }),
  };
}

/** A new account, with its agent and with `own`, which runs one of the web app's operations in its workspace. */
export async function newLearner(app) {
  const user = await app.newUser();
  const workspace = await openWorkspace(app.services.db, user.owner);
  async function own(name, input = {}) {
    const operation = cardOwnerOperations.find((each) => each.name === name);
    const placed = operation.route.includes(':workspaceId') ? { workspaceId: workspace.id } : {};
    return operation.output.parse(await perform(app.services, user.owner, operation, { ...placed, ...input }));
  }
  return { ...user, ...agentOf(app, user.key), workspace, own };
}
