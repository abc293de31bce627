import { expect, test } from 'vitest';
import { forgetOldCalls, recentCalls, TURNED_AWAY_ROWS } from '../../src/access/audit.js';
import { changeGrant, revokeGrant } from '../../src/access/grants.js';
import { DAY } from '../../src/platform/clock.js';
import { startApp } from '../support/app.js';

const app = await startApp({ LEMBRA_RATE_LIMIT: '60' });
const FIXA = '/api/public/mcp';

async function audited(user) {
  await app.services.audit.flush();
  return recentCalls(app.services.db, user.owner, { limit: 200 });
}

test('each fault of a credential has its reason and a challenge, over REST and MCP', async () => {
  const user = await app.newUser();
  const [revoked, expired] = [await user.credential('token'), await user.credential('token')];
  expect((await app.rest(revoked.secret, 'listar_memorias')).status).toBe(200);
  await revokeGrant(app.services, user.owner, revoked.id);
  app.clock.advance(90 * DAY);
  const cases = {
    missing_token: undefined,
    malformed_token: 'abc',
    invalid_token: `fixa_mcp_${'a'.repeat(40)}`,
    token_revoked: revoked.secret,
    token_expired: expired.secret,
  };
  for (const [reason, token] of Object.entries(cases)) {
    const [rest, mcp] = [await app.rest(token, 'listar_memorias'), await app.rpc(FIXA, token, 'tools/list')];
    expect([rest.status, rest.body.error, mcp.status, mcp.body.error.data.reason]).toEqual([401, reason, 401, reason]);
    for (const { headers } of [rest, mcp]) {
      expect(headers.get('www-authenticate')).toContain(
        `resource_metadata="${app.url}/.well-known/oauth-protected-resource${FIXA}"`,
      );
    }
  }
  expect((await audited(user)).map(({ reason }) => reason)).toEqual([
    'token_expired',
    'token_expired',
    'token_revoked',
    'token_revoked',
    null,
  ]);
});

test('a key is read whatever its case, spaces and scheme', async () => {
  const { key } = await app.newUser();
  const authorization = `ApiKey ${key.toLowerCase().replace(/(.{6})/g, '$1- ')}`;
  expect((await app.http(`${FIXA}/listar_memorias`, { headers: { authorization } })).status).toBe(200);
});

test('REST and MCP share one limit of 60, which slides', async () => {
  const user = await app.newUser();
  const call = (i) => (i % 2 ? app.rest(user.token, 'listar_itens') : app.tool(user.token, 'listar_itens'));
  const burst = async (count) => Promise.all(Array.from({ length: count }, (_, i) => call(i)));
  await burst(20);
  app.clock.advance(40_000);
  const limited = (await burst(50)).filter(({ status }) => status === 429);
  expect(limited).toHaveLength(10);
  expect(Number(limited[0].headers.get('retry-after'))).toBeLessThanOrEqual(20);
  app.clock.advance(21_000);
  expect((await burst(30)).filter(({ status }) => status === 200)).toHaveLength(20);
  expect((await audited(user)).filter(({ reason }) => reason === 'rate_limited')).toHaveLength(20);
});

test('each message of a batch counts against the limit', async () => {
  const { token } = await app.newUser();
  const json = Array.from({ length: 70 }, (_, id) => ({
    jsonrpc: '2.0',
    id,
    method: 'tools/call',
    params: { name: 'listar_itens' },
  }));
  const { body } = await app.http(FIXA, { token, json });
  expect(body.map(({ error }) => error?.data.reason)).toEqual([
    ...Array(60).fill(undefined),
    ...Array(10).fill('rate_limited'),
  ]);
  expect((await app.http(FIXA, { token, json })).status).toBe(429);
});

test('a change of scope holds at the next call', async () => {
  const user = await app.newUser();
  await user.importFile('a.txt', 'Um texto qualquer.');
  const { id, secret } = await user.credential('token');
  expect((await app.rest(secret, 'listar_memorias')).body.total).toBe(1);
  await changeGrant(app.services, user.owner, id, {
    scope: { only: { memories: [], collections: [] }, types: ['content'] },
  });
  expect((await app.rest(secret, 'listar_memorias')).body.total).toBe(0);
});

test('the audit counts results, and holds nothing that the caller typed', async () => {
  const user = await app.newUser();
  await user.importFile('a.txt', 'O segredo do bolo é a manteiga.');
  await app.search(user.token, 'segredo');
  await app.rest(user.token, 'segredo');
  await app.tool(user.token, 'segredo');
  await app.rpc('/mcp', user.token, 'segredo');
  await app.http('/mcp', { token: user.token, body: '{segredo' });
  const rows = (await audited(user)).slice(0, 5).reverse();
  expect(rows.map(({ tool, status, reason, results }) => [tool, status, reason, results])).toEqual([
    ['buscar_memorias', 200, null, 1],
    [null, 404, 'unknown_tool', 0],
    ['tools/call', 404, 'unknown_tool', 0],
    [null, 405, 'unsupported_method', 0],
    [null, 400, 'invalid_argument', 0],
  ]);
  expect(JSON.stringify(rows)).not.toContain('segredo');
});

test('callers without a credential cannot fill the audit or push others out of it, and old rows go', async () => {
  const user = await app.newUser();
  const { audit, db, clock } = app.services;
  await app.rest(user.token, 'listar_itens');
  for (let i = 0; i < TURNED_AWAY_ROWS + 700; i++)
    audit.record({ at: clock(), route: '/mcp', status: 401, results: 0, turned_away: 1 });
  expect(await audited(user)).toHaveLength(1);
  expect(await db.selectFrom('audit').select('id').where('turned_away', '=', 1).execute()).toHaveLength(
    TURNED_AWAY_ROWS,
  );
  app.clock.advance(91 * DAY);
  await forgetOldCalls(app.services);
  expect(await db.selectFrom('audit').select('id').execute()).toEqual([]);
});
