import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { authOf } from '../../src/access/auth.js';
import { forgetExpiredAuth } from '../../src/access/oauth/expiry.js';
import { exchangeTokens } from '../../src/access/oauth/tokens.js';
import { openServices } from '../../src/connectors/services.js';
import { MCP_ENDPOINTS } from '../../src/connectors/table.js';
import { DAY, MINUTE, SECOND } from '../../src/platform/clock.js';
import { startApp } from '../support/app.js';
import { EVERYTHING, oauthClient, REDIRECT } from '../support/oauth.js';
import { later, signedInUser, visitor } from '../support/session.js';

const app = await startApp({}, { worker: false });
const { db } = app.services;

async function connected(rights = EVERYTHING, change = {}) {
  const [user, client] = [await signedInUser(app), await oauthClient(app)];
  return { user, client, tokens: await client.connect(user, rights, change) };
}
const list = (token, path = '/mcp') => app.rpc(path, token, 'tools/list');
const toolsOf = async (token) => (await list(token)).body.result.tools.map(({ name }) => name);
/** 200, or the reason for the refusal. */
const verdict = async (token, path?) => {
  const { status, text } = await list(token, path);
  return status === 200 ? 200 : /token_\w+|invalid_token/.exec(text)[0];
};
const connectionsOf = async (user) =>
  (await user.page('GET /api/v1/grants')).body.grants.filter(({ kind }) => kind === 'oauth');

describe('audience', () => {
  test.each(MCP_ENDPOINTS.map(({ path }) => path))('a token for %s works there and nowhere else', async (path) => {
    const { body } = await app.http(`/.well-known/oauth-protected-resource${path}`);
    const { tokens } = await connected(EVERYTHING, { resource: body.resource, scope: body.scopes_supported.join(' ') });
    for (const other of MCP_ENDPOINTS) {
      expect(await verdict(tokens.access_token, other.path)).toBe(other.path === path ? 200 : 'invalid_token');
    }
    expect((await app.api(tokens.access_token, 'GET /memories')).status).toBe(path === '/mcp' ? 403 : 401);
  });

  test.each([undefined, `${app.url}/mcp/`, `${app.url}/`])('the resource %s means /mcp', async (resource) => {
    const [user, client] = [await app.newUser(), await oauthClient(app)];
    const { body } = await client.exchange(await client.allow(user, EVERYTHING, { resource }), { resource });
    expect(await verdict(body.access_token)).toBe(200);
  });

  test('neither a code nor a refresh token buys a token for another endpoint', async () => {
    const { user, client, tokens } = await connected();
    const resource = `${app.url}/mcp/research`;
    expect((await client.exchange(await client.allow(user), { resource })).body.error).toBe('invalid_target');
    expect((await client.refresh(tokens.refresh_token, { resource })).body.error).toBe('invalid_target');
  });
});

describe('codes', () => {
  test('a code gives a 15-minute token and a refresh token, uncached', async () => {
    const client = await oauthClient(app);
    const { body, headers } = await client.exchange(await client.allow(await app.newUser()));
    expect(body).toMatchObject({
      token_type: 'Bearer',
      expires_in: 900,
      refresh_token: expect.stringMatching(/^fcr_/),
    });
    expect(headers.get('cache-control')).toBe('no-store');
  });

  test('a replayed code is refused, and revokes what it gave', async () => {
    const client = await oauthClient(app);
    const code = await client.allow(await app.newUser());
    const { body } = await client.exchange(code);
    expect((await client.exchange(code)).body.error).toBe('invalid_grant');
    expect(await verdict(body.access_token)).toBe('token_revoked');
    expect((await client.refresh(body.refresh_token)).body.error).toBe('invalid_grant');
  });

  test('a wrong verifier, redirect or client is refused', async () => {
    const [client, other] = [await oauthClient(app), await oauthClient(app)];
    const code = await client.allow(await app.newUser());
    for (const change of [
      { code_verifier: 'v'.repeat(43) },
      { redirect_uri: `${REDIRECT}2` },
      { client_id: other.id },
    ]) {
      expect(await client.exchange(code, change)).toMatchObject({ status: 400, body: { error: 'invalid_grant' } });
    }
    expect((await client.exchange(code, { code_verifier: undefined })).status).toBe(400);
  });

  test('a code is worthless once its connection is revoked', async () => {
    const [user, client] = [await signedInUser(app), await oauthClient(app)];
    const code = await client.allow(user);
    await user.page(`DELETE /api/v1/grants/${(await connectionsOf(user))[0].id}`);
    expect((await client.exchange(code)).body.error).toBe('invalid_grant');
  });
});

describe('refreshing', () => {
  test('an access token expires, and a refresh rotates both tokens', async () => {
    const { client, tokens } = await connected();
    expect(await later(app, 15 * MINUTE, () => verdict(tokens.access_token))).toBe('token_expired');
    const { body } = await client.refresh(tokens.refresh_token, { scope: 'flashcards' });
    expect(body.refresh_token).not.toBe(tokens.refresh_token);
    expect(await verdict(body.access_token)).toBe(200);
    expect((await client.refresh(body.refresh_token)).status).toBe(200);
  });

  test('parallel refreshes, on two replicas, all get the same working tokens', async () => {
    const { client, tokens } = await connected();
    const replica = await openServices(app.services.settings);
    onTestFinished(replica.close);
    await authOf(replica);
    const { refresh_token } = tokens;
    const form = () => new URLSearchParams({ grant_type: 'refresh_token', client_id: client.id, refresh_token });
    const replies = await Promise.all(
      [1, 2, 3].flatMap(() => [client.refresh(refresh_token), exchangeTokens(replica, form())]),
    );
    expect(replies.map(({ status }) => status)).toEqual(Array(6).fill(200));
    expect(new Set(replies.map(({ body }) => body.refresh_token)).size).toBe(1);
    expect(await verdict(replies[5].body.access_token)).toBe(200);
  });

  test('a late replay revokes the connection', async () => {
    const { user, client, tokens } = await connected();
    const { body } = await client.refresh(tokens.refresh_token);
    const replay = await later(app, 31 * SECOND, () => client.refresh(tokens.refresh_token));
    expect(replay.body.error).toBe('invalid_grant');
    expect(await verdict(body.access_token)).toBe('token_revoked');
    expect((await client.refresh(body.refresh_token)).body.error).toBe('invalid_grant');
    expect((await connectionsOf(user))[0].revokedAt).not.toBeNull();
  });

  test("another client cannot use a client's refresh token", async () => {
    const { tokens } = await connected();
    expect((await (await oauthClient(app)).refresh(tokens.refresh_token)).body.error).toBe('invalid_grant');
  });

  test('tokens are at rest only as hashes', async () => {
    const { client, tokens } = await connected();
    const { body } = await client.refresh(tokens.refresh_token);
    await later(app, MINUTE, () => forgetExpiredAuth(app.services));
    const rows = async (table) => (await sql`select * from ${sql.table(table)}`.execute(db)).rows;
    const stored = JSON.stringify([await rows('oauthAccessToken'), await rows('oauthRefreshToken')]);
    for (const token of [tokens.access_token, tokens.refresh_token, body.access_token, body.refresh_token]) {
      expect(stored).not.toContain(token.slice(4));
    }
    expect(stored).not.toMatch(/"rotationReplayResponse":"/);
  });
});

describe('consent', () => {
  test('the page is told who asks, where it leads, and what was asked for', async () => {
    const [user, client] = [await signedInUser(app), await oauthClient(app)];
    const read = async (change) =>
      (await user.page('POST /api/auth/read-request', { query: client.query(change) })).body;
    expect(await read({})).toMatchObject({ name: 'Tutor', redirect: REDIRECT, connected: false, rights: EVERYTHING });
    expect((await read({ scope: 'flashcards' })).rights).toMatchObject({ library: 'none', cards: 'write' });
    expect(await read({ resource: `${app.url}/api/public/mcp` })).toMatchObject({ offersCards: false });
  });

  test('denying goes back with access_denied, and leaves no connection', async () => {
    const [user, client] = [await signedInUser(app), await oauthClient(app)];
    const { body } = await user.page('POST /api/auth/answer-request', { query: client.query() });
    const back = Object.fromEntries(new URL(body.redirect).searchParams);
    expect(back).toMatchObject({ error: 'access_denied', state: 'a b&c', iss: app.url });
    expect(await connectionsOf(user)).toEqual([]);
  });

  test('only a signed-in person answers, for a valid request, within what a connection may have', async () => {
    const [user, client] = [await signedInUser(app), await oauthClient(app)];
    const answer = async (page, change, allow = EVERYTHING) =>
      (await page('POST /api/auth/answer-request', { query: client.query(change), allow })).status;
    expect(await answer(visitor(app), {})).toBe(401);
    expect(await answer(user.page, { redirect_uri: 'https://elsewhere.example/' })).toBe(400);
    expect(await answer(user.page, { code_challenge: undefined })).toBe(400);
    expect(await answer(user.page, {}, { ...EVERYTHING, library: 'write' })).toBe(400);
    const foreign = { ...EVERYTHING.scope, only: { memories: ['unknown'], collections: [] } };
    expect(await answer(user.page, {}, { ...EVERYTHING, scope: foreign })).toBe(404);
    expect(await connectionsOf(user)).toEqual([]);
  });

  test('the tools follow the choice, and a later change from the next call', async () => {
    const { user, tokens } = await connected({ ...EVERYTHING, cards: 'none' });
    expect(await toolsOf(tokens.access_token)).toHaveLength(5);
    const [{ id }] = await connectionsOf(user);
    await user.page(`PATCH /api/v1/grants/${id}`, { library: 'none', cards: 'read' });
    const tools = await toolsOf(tokens.access_token);
    expect(tools).not.toContain('buscar_memorias');
    expect(tools).not.toContain('sql_execute');
  });

  test('allowing a client again keeps its connection, and an endpoint without cards leaves them alone', async () => {
    const { user, client } = await connected();
    const [first] = await connectionsOf(user);
    await client.connect(user, { ...EVERYTHING, cards: 'none' }, { resource: `${app.url}/mcp/research` });
    expect(await connectionsOf(user)).toMatchObject([{ id: first.id, name: 'Tutor', cards: 'write' }]);
  });
});

describe('ending', () => {
  test('signing out disconnects nothing', async () => {
    const { user, client, tokens } = await connected();
    await user.page('POST /api/auth/sign-out', {});
    expect(await verdict(tokens.access_token)).toBe(200);
    expect(await verdict((await client.refresh(tokens.refresh_token)).body.access_token)).toBe(200);
  });

  test('revoking holds from the next call, and allowing again does not revive old tokens', async () => {
    const { user, client, tokens } = await connected();
    await user.page(`DELETE /api/v1/grants/${(await connectionsOf(user))[0].id}`);
    expect(await verdict((await client.connect(user)).access_token)).toBe(200);
    expect(await verdict(tokens.access_token)).toBe('token_revoked');
    expect((await client.refresh(tokens.refresh_token)).body.error).toBe('invalid_grant');
  });

  test('a client revokes one access token, or with its refresh token the connection', async () => {
    const { client, tokens } = await connected();
    const { body } = await client.refresh(tokens.refresh_token);
    await client.post('revoke', { token: tokens.access_token });
    expect([await verdict(tokens.access_token), await verdict(body.access_token)]).toEqual(['token_revoked', 200]);
    await client.post('revoke', { token: body.refresh_token });
    expect(await verdict(body.access_token)).toBe('token_revoked');
    expect((await client.post('revoke', { token: 'unknown' })).status).toBe(200);
  });

  test('deleting the account takes its tokens along', async () => {
    const { user, tokens } = await connected();
    await db.deleteFrom('user').where('id', '=', user.id).execute();
    expect(await verdict(tokens.access_token)).toBe('invalid_token');
    expect(await db.selectFrom('oauthRefreshToken').select('id').where('userId', '=', user.id).execute()).toEqual([]);
  });

  test('the chores forget what has expired, and leave a connection able to refresh', async () => {
    const { client, tokens } = await connected();
    await later(app, 40 * DAY, () => forgetExpiredAuth(app.services));
    for (const table of ['session', 'oauthAccessToken', 'verification']) {
      expect(await db.selectFrom(table).select('id').execute()).toEqual([]);
    }
    expect((await client.refresh(tokens.refresh_token)).status).toBe(200);
  });
});
