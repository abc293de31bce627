import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../../src/platform/clock.js';
import { startApp } from '../support/app.js';
import { EVERYTHING, oauthClient, REDIRECT, register } from '../support/oauth.js';
import { runs } from '../support/property.js';
import { signedInUser } from '../support/session.js';

const app = await startApp({}, { worker: false });
const [user, client] = [await signedInUser(app), await oauthClient(app)];

// No https address is among these, so no metadata document is ever fetched.
const junk = fc
  .tuple(
    fc.constantFrom('', '', 'fcr_', 'app:', 'a@example.test', `${app.url}/mcp`, REDIRECT),
    fc.oneof(
      fc.string({ unit: 'binary', maxLength: 12 }),
      fc.constantFrom('\0', ' ', '%', '#', '\r\n', 'x'.repeat(3000)),
    ),
  )
  .map((parts) => parts.join(''));
const changes = (...fields) =>
  fc.dictionary(fc.constantFrom(...fields), fc.option(junk, { nil: undefined }), { minKeys: 1, maxKeys: 2 });

test('a mangled authorisation request never fails the server, gives a code or leads to another address', async () => {
  const fields = [
    'client_id',
    'redirect_uri',
    'response_type',
    'state',
    'code_challenge',
    'resource',
    'scope',
    'prompt',
  ];
  const property = fc.asyncProperty(changes(...fields), async (change) => {
    const { status, headers } = await client.authorize(change);
    if (status === 400) return;
    const to = new URL(headers.get('location'), app.url);
    expect([`${app.url}/oauth/consent`, REDIRECT]).toContain(to.origin + to.pathname);
    expect(to.searchParams.has('code')).toBe(false);
    const answer = await user.page('POST /api/auth/answer-request', { query: client.query(change), allow: EVERYTHING });
    expect(answer.status).toBe(to.searchParams.has('error') ? 400 : 200);
  });
  await fc.assert(property, runs(120));
});

test('a mangled token request is refused in the terms of OAuth', async () => {
  const code = await client.allow(user);
  const fields = [
    'client_id',
    'grant_type',
    'redirect_uri',
    'resource',
    'refresh_token',
    'client_secret',
    'client_assertion',
  ];
  const property = fc.asyncProperty(changes(...fields), junk, async (change, code_verifier) => {
    const { status, body } = await client.exchange(code, { ...change, code_verifier });
    expect([400, 401]).toContain(status);
    expect(body.error).toMatch(/^(invalid|unsupported)_/);
  });
  await fc.assert(property, runs(120));
});

test('mangled registrations and sign-ins never fail the server, and never sign in', async () => {
  const property = fc.asyncProperty(junk, junk, async (one, other) => {
    app.clock.advance(DAY);
    const post = (name, json) => app.http(`/api/auth/${name}`, { json });
    const replies = await Promise.all([
      register(app, { client_name: one, redirect_uris: [other] }),
      post('verify-code', { token: one, code: other }),
      post('redeem-link', { token: one, password: other }),
      post('send-reset', { email: one }),
    ]);
    for (const { status, headers } of replies) expect([status < 500, headers.getSetCookie()]).toEqual([true, []]);
  });
  await fc.assert(property, runs(60));
});
