import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { UNUSED_CLIENTS } from '../../src/access/oauth/clients.js';
import { iso, MINUTE } from '../../src/platform/clock.js';
import { batches } from '../../src/platform/database/database.js';
import { startApp } from '../support/app.js';
import { oauthClient, REDIRECT, register } from '../support/oauth.js';
import { signedInUser } from '../support/session.js';

// A document must be at a public https address. That one site is played by a server on loopback.
const SITE = 'https://assistant.example.com';
const documents = new Map();
const site = createServer((request, reply) => {
  const document = documents.get(request.url);
  reply.writeHead(document ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(document ?? {}));
}).listen(0, '127.0.0.1');
await once(site, 'listening');
afterAll(() => site.close());
vi.mock('../../src/platform/fetcher.js', async (original) => {
  const real = await original();
  const createFetcher = (...setup) => {
    const guarded = real.createFetcher(...setup);
    return (url, init) => guarded(`http://127.0.0.1:${site.address().port}${new URL(url).pathname}`, init);
  };
  return { ...real, createFetcher };
});

const app = await startApp({ LEMBRA_ALLOW_PRIVATE_HOSTS: '127.0.0.1' }, { worker: false });

function publish(fields = {}) {
  const path = `/${randomUUID()}.json`;
  documents.set(path, { client_id: SITE + path, client_name: 'Assistant', redirect_uris: [REDIRECT], ...fields });
  return oauthClient(app, SITE + path);
}

describe('metadata documents', () => {
  test('a client connects with no registration, and the page names its publisher', async () => {
    const [user, client] = [await signedInUser(app), await publish()];
    const { body } = await user.page('POST /api/auth/read-request', { query: client.query() });
    expect(body).toMatchObject({ name: 'Assistant', publisher: 'assistant.example.com' });
    const tokens = await client.connect(user);
    expect((await app.rpc('/mcp', tokens.access_token, 'tools/list')).status).toBe(200);
    expect((await client.refresh(tokens.refresh_token)).status).toBe(200);
  });

  test('a client that declares private_key_jwt must sign', async () => {
    const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    documents.set('/jwks.json', { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'one', alg: 'RS256' }] });
    const client = await publish({ token_endpoint_auth_method: 'private_key_jwt', jwks_uri: `${SITE}/jwks.json` });
    const code = await client.allow(await app.newUser());
    expect((await client.exchange(code)).body.error).toBe('invalid_client');

    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: client.id, sub: client.id, aud: `${app.url}/oauth2/token`, iat, exp: iat + 60, jti: 'once' };
    const signed = [{ alg: 'RS256', kid: 'one' }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    const { body } = await client.exchange(code, {
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`,
    });
    expect(body).toHaveProperty('access_token');
  });

  test('a document that is missing, or that names another client, is refused', async () => {
    for (const client of [await oauthClient(app, `${SITE}/none.json`), await publish({ client_id: `${SITE}/other` })]) {
      expect(await client.authorize()).toMatchObject({ status: 400, text: expect.stringMatching(/document/) });
    }
  });
});

describe('authorisation requests', () => {
  test('a good one goes to the consent page, from any loopback port', async () => {
    const client = await oauthClient(app);
    const reply = await client.authorize({
      redirect_uri: 'http://127.0.0.1:50000/callback',
      scope: 'openid flashcards',
    });
    expect(reply.headers.get('location')).toMatch(/^\/oauth\/consent\?/);
  });

  test.each([
    [{ response_type: 'other' }, 'unsupported_response_type'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ code_challenge: undefined, code_challenge_method: undefined }, 'invalid_request'],
    [{ scope: 'everything' }, 'invalid_scope'],
    [{ resource: 'https://elsewhere.example/mcp' }, 'invalid_target'],
    [{ prompt: 'none' }, 'login_required'],
  ])('%j goes back to the client as %s', async (change, error) => {
    const back = new URL((await (await oauthClient(app)).authorize(change)).headers.get('location'));
    expect(back.origin + back.pathname).toBe(REDIRECT);
    expect(Object.fromEntries(back.searchParams)).toMatchObject({ error, state: 'a b&c', iss: app.url });
  });

  test.each([
    { client_id: 'unknown' },
    { client_id: 'a\0' },
    { client_id: undefined },
    { redirect_uri: 'https://elsewhere.example/' },
  ])('%j is refused with no redirect', async (change) => {
    const { status, headers } = await (await oauthClient(app)).authorize(change);
    expect([status, headers.get('location')]).toEqual([400, null]);
  });

  test.each([
    [{ grant_type: 'client_credentials' }, 'unsupported_grant_type'],
    [{}, 'invalid_request'],
    [{ grant_type: 'refresh_token', refresh_token: 'x\0' }, 'invalid_grant'],
  ])('the token endpoint answers %j with %s', async (fields, error) => {
    expect(await (await oauthClient(app)).post('token', fields)).toMatchObject({ status: 400, body: { error } });
  });
});

describe('registration', () => {
  test.each([
    'https://assistant.example/back',
    'cursor://anysphere.cursor-mcp/oauth/callback',
    'http://localhost:1/',
    'com.example.app:/back',
  ])('%s registers as a public client', async (uri) => {
    const { status, body } = await register(app, {
      redirect_uris: [uri],
      token_endpoint_auth_method: 'client_secret_post',
      scope: 'any',
    });
    expect([status, body.token_endpoint_auth_method, body.client_secret]).toEqual([201, 'none', undefined]);
  });

  test.each([
    [['javascript:alert(1)']],
    [['http://elsewhere.example/']],
    [['https://a.example/#b']],
    [[]],
    [Array(11).fill(REDIRECT)],
  ])('%j is refused', async (redirect_uris) => {
    expect(await register(app, { redirect_uris })).toMatchObject({
      status: 400,
      body: { error: 'invalid_redirect_uri' },
    });
  });

  test('bad JSON is invalid_client_metadata, and a name loses what would disguise it', async () => {
    expect((await app.http('/oauth2/register', { body: '{' })).body.error).toBe('invalid_client_metadata');
    expect((await register(app, { client_name: 'Tu\u202etor\n' })).body.client_name).toBe('Tu tor');
    expect((await register(app, { client_name: 'n'.repeat(256) })).body).not.toHaveProperty('client_name');
  });

  test("other sites' scripts may discover, register and ask for tokens", async () => {
    const headers = { origin: 'https://inspector.example' };
    for (const path of ['/.well-known/oauth-authorization-server', '/oauth2/register', '/oauth2/token']) {
      const reply = await app.http(path, { method: 'OPTIONS', headers });
      expect([reply.status, reply.headers.get('access-control-allow-origin')]).toEqual([204, '*']);
    }
  });

  test('only the newest unused clients are kept, and every one in use', async () => {
    const { db } = app.services;
    const client = await oauthClient(app);
    const tokens = await client.connect(await app.newUser());
    const createdAt = iso(Date.now() + MINUTE);
    const flood = Array.from({ length: UNUSED_CLIENTS }, (_, i) => ({
      id: `${i}`,
      clientId: `${i}`,
      redirectUris: '[]',
      createdAt,
    }));
    for (const rows of batches(flood, 500)) await db.insertInto('oauthClient').values(rows).execute();
    await register(app);
    const used = await db.selectFrom('grants').select('client_id').distinct().where('kind', '=', 'oauth').execute();
    expect(await db.selectFrom('oauthClient').select('id').execute()).toHaveLength(UNUSED_CLIENTS + used.length);
    expect((await client.refresh(tokens.refresh_token)).status).toBe(200);
  });

  test('one network registers 60 clients a minute', async () => {
    app.clock.advance(MINUTE);
    for (let i = 0; i < 60; i++) expect((await register(app, { redirect_uris: [] })).status).toBe(400);
    expect(await register(app)).toMatchObject({ status: 429, body: { error: 'temporarily_unavailable' } });
  });
});
