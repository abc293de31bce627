import { randomUUID } from 'node:crypto';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { GUIDES } from '../../src/connectors/cards/guides.js';
import { agentOf, newLearner } from '../cards/support.js';
import { startApp } from '../support/app.js';

const app = await startApp();

async function connect(key) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', app.url), { requestInit }));
  onTestFinished(() => client.close());
  return { client, tools: (await client.listTools()).tools };
}

test('the official client takes every result as matching its declared schema', async () => {
  const { client, tools } = await connect((await (await app.newUser()).credential('key')).secret);
  const unused = new Set(tools.map(({ name }) => name));
  async function call(name, given = {}) {
    unused.delete(name);
    const { content, structuredContent } = await client.callTool({ name, arguments: given });
    expect(JSON.parse(content[0].text)).toEqual({ ok: true, data: structuredContent.data });
    return structuredContent.data;
  }
  await call('list_workspaces');
  await call('get_guide', { topic: 'review_flow' });
  await call('next_review_card');
  await call('sql_execute', { sql: "INSERT INTO cards (front_text, back_text) VALUES ('q', 'a') RETURNING *" });
  await call('sql_execute', { sql: 'DELETE FROM cards WHERE reps = 1; DELETE FROM cards WHERE reps = 2' });
  for (const sql of ['SELECT * FROM cards', 'SHOW TABLES', 'DESCRIBE decks; SELECT * FROM workspace'])
    await call('sql_query', { sql });
  const { cardId } = (await call('next_review_card')).card;
  await call('reveal_answer', { cardId });
  await call('submit_review', { cardId, reviewId: randomUUID(), rating: 'Easy', reviewedTimeZone: 'Europe/Lisbon' });
  expect([tools.length, unused.size]).toEqual([7, 0]);
});

test('a read-only key has five tools and cannot write', async () => {
  const { secret } = await (await app.newUser()).credential('key', { cards: 'read' });
  expect((await connect(secret)).tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(5).fill(true));
  expect((await agentOf(app, secret).http('sql/execute', { sql: 'DELETE FROM cards WHERE reps = 0' })).status).toBe(
    403,
  );
});

test('a tool refuses with the envelope, and bad arguments with plain text', async () => {
  const { key } = await app.newUser();
  const refusal = async (given) => (await app.tool(key, 'reveal_answer', given)).body.result;
  const missing = await refusal({ cardId: randomUUID() });
  expect(missing).toEqual({ isError: true, content: [{ type: 'text', text: expect.any(String) }] });
  expect(JSON.parse(missing.content[0].text)).toMatchObject({ ok: false, error: { code: 'REQUEST_FAILED' } });
  expect((await refusal({ cardID: 'x' })).content[0].text).toMatch(/^Invalid arguments: .*cardId/);
});

test('each key selects its own workspace, and must once there are several', async () => {
  const { data, http, credential, key, add, workspace } = await newLearner(app);
  const other = agentOf(app, (await credential('key')).secret);
  const made = await http('workspaces', { name: ' Law ' });
  expect([made.status, made.body.data.workspace]).toMatchObject([201, { name: 'Law', isSelected: true }]);
  await add(['in Law']);
  const { workspaces } = (await app.tool(key, 'list_workspaces')).body.result.structuredContent.data;
  expect(workspaces).toMatchObject([
    { name: 'Personal', isSelected: false, cardCount: 0, lastActivityAt: null },
    { name: 'Law', isSelected: true, cardCount: 1, lastActivityAt: expect.any(String) },
  ]);
  const first = await data('workspaces?limit=1');
  expect(await data(`workspaces?limit=1&cursor=${first.nextCursor}`)).toMatchObject({
    workspaces: [{ name: 'Law' }],
    nextCursor: null,
  });

  expect(await other.data('me')).toMatchObject({
    selectedWorkspaceId: null,
    agentWorkspaceReplicaId: null,
    profile: { locale: 'en' },
  });
  await expect(other.next()).rejects.toMatchObject({
    code: 'WORKSPACE_SELECTION_REQUIRED',
    details: { workspaces: [{}, {}] },
  });
  expect(await other.next({ workspaceId: workspaces[1].workspaceId })).toBe('in Law');
  await other.data(`workspaces/${workspace.id}/select`, {});
  expect(await other.next()).toBe(null);
});

test('every REST failure has the one envelope, with its status and code', async () => {
  const [{ key }, stranger] = [await app.newUser(), await newLearner(app)];
  const failures = [
    [401, 'AUTH_UNAUTHORIZED', 'me', { token: undefined }],
    [401, 'AGENT_API_KEY_INVALID', 'me', { token: 'fca_wrong' }],
    [403, 'AGENT_API_KEY_REQUIRED', 'me', { token: stranger.token }],
    [400, 'REQUEST_FAILED', 'workspaces'],
    [400, 'REQUEST_FAILED', 'workspaces?limit=1&cursor=x'],
    [400, 'REQUEST_FAILED', 'workspaces', { json: { name: ' ' } }],
    [400, 'REQUEST_FAILED', 'guide/cooking'],
    [400, 'REQUEST_FAILED', 'sql/query', { body: '{' }],
    [400, 'REQUEST_FAILED', 'sql/query', { json: { sql: 'SHOW TABLES', extra: 1 } }],
    [400, 'REVIEW_INPUT_INVALID', 'reviews/next', { json: { tag: 'a' } }],
    [400, 'WORKSPACE_ID_INVALID', 'workspaces/7/select', { method: 'POST' }],
    [404, 'WORKSPACE_NOT_FOUND', `workspaces/${stranger.workspace.id}/select`, { method: 'POST' }],
  ];
  for (const [expected, code, path, request] of failures) {
    const { status, body } = await app.http(`/v1/agent/${path}`, { token: key, ...request });
    expect([status, body], path).toMatchObject([
      expected,
      { ok: false, data: {}, error: { code }, docs: {}, requestId: expect.any(String) },
    ]);
  }
});

test('discovery needs no key, and leads to the routes that it names', async () => {
  const { key } = await app.newUser();
  const { body } = await app.http('/v1/');
  expect((await app.http('/v1/agent')).body).toEqual(body);
  expect((await app.http(body.data.surface.accountUrl, { token: key })).body.ok).toBe(true);
  for (const path of [body.docs.docsUrl, '/v1/agent/swagger.json']) {
    expect((await app.http(path)).body.paths).toHaveProperty(['/v1/agent/sql/query']);
  }
});

test.each(Object.keys(GUIDES))('every example of the %s guide runs', async (topic) => {
  const { data, query, execute, add, importFile } = await newLearner(app);
  const memory = await importFile('law.txt', 'An appeal takes 15 working days.');
  const ids = { '<card_id>': (await add(['q']))[0], '<memoria_id>': memory.id, '<trecho_id>': `${memory.id}.1.1.0.9` };
  const examples = [...(await data(`guide/${topic}`)).guide.matchAll(/```sql\n(.*?)\n```/gs)];
  expect(examples.length).toBeGreaterThan(1);
  for (const [, example] of examples) {
    const sql = example.replace(/<\w+_id>/g, (name) => ids[name]);
    expect((await (sql.startsWith('SELECT') ? query : execute)(sql)).sql).toBe(sql);
  }
});
