import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createResetLink } from '../../src/access/links.js';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.js';
import { startApp } from '../support/app.js';
import { later, signedInUser, signIn, visitor } from '../support/session.js';
import { startSmtp } from '../support/smtp.js';

const smtp = await startSmtp();
const app = await startApp({ LEMBRA_SMTP_URL: smtp.url, LEMBRA_TRUSTED_PROXIES: '127.0.0.1' }, { worker: false });
const first = await signedInUser(app);

const password = 'correct horse';
const secretOf = (link) => new URL(link).hash.slice(1);
const redeem = (page, link, fields = {}) =>
  page('POST /api/auth/redeem-link', { token: secretOf(link), password, ...fields });
const whoIs = async (page) => (await page('GET /api/v1/account')).body.email;
let networks = 0;
const stranger = (address = `192.0.2.${++networks}`) => visitor(app, [], { 'x-forwarded-for': address });

async function member() {
  const user = await app.newUser();
  const page = stranger();
  await redeem(page, (await createResetLink(app.services, user)).link);
  return { ...user, page };
}

describe('passwords', () => {
  test('signing in sets a cookie that scripts cannot read, and signing out ends the session', async () => {
    const { email } = await member();
    const page = stranger();
    const reply = await page('POST /api/auth/sign-in', { email: ` ${email.toUpperCase()} `, password });
    const [cookie] = reply.headers.getSetCookie();
    expect([reply.text, cookie]).toEqual(['{}', expect.stringMatching(/HttpOnly; SameSite=Lax/)]);
    expect(await whoIs(page)).toBe(email);
    await page('POST /api/auth/sign-out', {});
    expect((await app.http('/api/v1/account', { headers: { cookie: cookie.split(';')[0] } })).status).toBe(401);
  });

  test('a wrong password and an unknown address get the same reply', async () => {
    const attempt = (email) => stranger()('POST /api/auth/sign-in', { email, password: 'wrong horse' });
    const [wrong, unknown] = [await attempt((await member()).email), await attempt('nobody@example.test')];
    expect([wrong.status, wrong.text]).toEqual([403, unknown.text]);
  });

  test('ten attempts stop a whole IPv6 network for a while, but not the owner elsewhere', async () => {
    const { email } = await member();
    const attempt = (page, tried = password) => page('POST /api/auth/sign-in', { email, password: tried });
    for (let i = 1; i <= 10; i++) expect((await attempt(stranger(`2001:db8::${i}`), 'x'.repeat(200))).status).toBe(403);
    const refused = await attempt(stranger('2001:db8::ff'));
    expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true]);
    expect((await attempt(stranger())).status).toBe(200);
    expect((await later(app, 15 * MINUTE, () => attempt(stranger('2001:db8::ff')))).status).toBe(200);
  });

  test('a change needs the current password, and signs other browsers out', async () => {
    const user = await member();
    const other = visitor(app, await signIn(app, user));
    const change = async (fields) =>
      (await user.page('POST /api/auth/password', { password: 'new password', ...fields })).status;
    expect([await change({}), await change({ current: 'wrong' })]).toEqual([403, 403]);
    expect(await change({ current: password, password: 'short' })).toBe(400);
    expect(await change({ current: password })).toBe(200);
    expect([await whoIs(user.page), await whoIs(other)]).toEqual([user.email, undefined]);
    expect((await other('POST /api/auth/sign-in', { email: user.email, password: 'new password' })).status).toBe(200);
  });

  test('a visit renews a session that is over a day old', async () => {
    const user = await signedInUser(app);
    const expiresAt = new Date(Date.now() + DAY).toISOString();
    await app.services.db.updateTable('session').set({ expiresAt }).where('userId', '=', user.id).execute();
    const { body, headers } = await user.page('GET /api/auth/state');
    expect([body.signedIn, headers.getSetCookie()[0]]).toEqual([true, expect.stringContaining('Max-Age=2592000')]);
  });
});

describe('resetting', () => {
  test("a mailed link, in the account's language, sets a password once and signs everybody else out", async () => {
    const user = await member();
    await user.page('PATCH /api/v1/account', { locale: 'pt' });
    const page = stranger();
    await page('POST /api/auth/send-reset', { email: user.email });
    expect(smtp.to(user.email)[0].text).toContain('Se você não o pediu');
    const link = smtp.linkFor(user.email);
    const replies = await Promise.all([redeem(page, link), redeem(page, link)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
    expect([await whoIs(page), await whoIs(user.page)]).toEqual([user.email, undefined]);
  });

  test('an unknown address gets the same reply and no mail', async () => {
    const reply = await stranger()('POST /api/auth/send-reset', { email: 'nobody@example.test' });
    expect([reply.status, reply.text, smtp.to('nobody@example.test')]).toEqual([200, '{}', []]);
  });

  test('a link survives a password that is too short, but not an hour', async () => {
    const { link } = await createResetLink(app.services, await app.newUser());
    expect((await redeem(stranger(), link, { password: 'short' })).status).toBe(400);
    expect((await later(app, HOUR, () => redeem(stranger(), link))).status).toBe(404);
    expect((await redeem(stranger(), link)).status).toBe(200);
  });
});

describe('invitations', () => {
  const invite = async () =>
    (await first.page('POST /api/v1/invitations', { email: `${randomUUID()}@example.test` })).body;

  test('a link opens one account, for the invited address only', async () => {
    const { link, email } = await invite();
    const page = stranger();
    await redeem(page, link, { email: 'other@example.test', locale: 'pt' });
    expect((await page('GET /api/v1/account')).body).toMatchObject({ email, locale: 'pt', mayInvite: false });
    expect((await redeem(stranger(), link)).status).toBe(404);
    expect((await first.page('POST /api/v1/invitations', { email })).status).toBe(409);
  });

  test('a cancelled link stops working', async () => {
    const { id, link } = await invite();
    expect((await first.page('GET /api/v1/invitations')).body.invitations).toMatchObject([{ id }]);
    await first.page(`DELETE /api/v1/invitations/${id}`);
    expect((await redeem(stranger(), link)).status).toBe(404);
  });

  test('only the first account invites', async () => {
    const { page } = await signedInUser(app);
    expect((await page('POST /api/v1/invitations', { email: 'friend@example.test' })).status).toBe(403);
    expect((await page('GET /api/v1/invitations')).status).toBe(403);
  });
});

describe('the session cookie', () => {
  const create = async (headers) =>
    (await first.page('POST /api/v1/grants', { kind: 'key', name: 'K' }, headers)).status;

  test('counts only from our own pages', async () => {
    expect(await create({ origin: app.url, 'sec-fetch-site': 'same-origin' })).toBe(201);
    expect(await create({ origin: 'https://elsewhere.example' })).toBe(403);
    expect(await create({ origin: 'null' })).toBe(403);
    expect(await create({ 'sec-fetch-site': 'same-site' })).toBe(401);
  });

  test('opens no MCP endpoint, and is worthless without its signature', async () => {
    expect((await first.page('POST /mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' })).status).toBe(401);
    const [{ name, value }] = await signIn(app, first);
    expect(await whoIs(visitor(app, [{ name, value: value.split('.')[0] }]))).toBeUndefined();
  });
});

describe('tokens and keys', () => {
  test('a secret is shown once, its calls are listed, and revoking holds at once', async () => {
    const { page } = await signedInUser(app);
    const { id, secret } = (await page('POST /api/v1/grants', { kind: 'token', name: 'Laptop' })).body;
    expect((await app.rest(secret, 'listar_memorias')).status).toBe(200);
    await app.services.audit.flush();
    const listed = await page('GET /api/v1/grants');
    expect(listed.text).not.toContain(secret);
    expect(listed.body.grants.find((grant) => grant.id === id).lastUsedAt).not.toBeNull();
    expect((await page('GET /api/v1/audit')).body.calls).toMatchObject([{ token: id, tool: 'listar_memorias' }]);
    expect((await first.page(`DELETE /api/v1/grants/${id}`)).status).toBe(404);
    await page(`DELETE /api/v1/grants/${id}`);
    expect((await app.rest(secret, 'listar_memorias')).body.error).toBe('token_revoked');
  });

  test('a scope can still be changed after one of its collections is deleted', async () => {
    const { page } = await signedInUser(app);
    const collection = (await page('POST /api/v1/collections', { name: 'Law' })).body;
    const scope = { only: { memories: [], collections: [collection.id] }, types: ['content'] };
    const { id } = (await page('POST /api/v1/grants', { kind: 'token', name: 'T', scope })).body;
    await page(`DELETE /api/v1/collections/${collection.id}`);
    expect((await page(`PATCH /api/v1/grants/${id}`, { scope: { ...scope, types: ['note'] } })).status).toBe(200);
  });

  test("no key manages credentials, and only the operator is told the server's paths", async () => {
    expect((await first.api('POST /grants', { kind: 'key', name: 'K' })).status).toBe(403);
    expect((await (await signedInUser(app)).page('GET /api/v1/setup')).body).toEqual({
      publicUrl: app.url,
      stdio: null,
    });
  });
});
