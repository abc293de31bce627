import { beforeEach, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/platform/clock.js';
import { startApp } from '../support/app.js';
import { startSmtp } from '../support/smtp.js';

const smtp = await startSmtp();
const app = await startApp({ LEMBRA_SMTP_URL: smtp.url, LEMBRA_LOG_LEVEL: 'silent' }, { worker: false });
beforeEach(() => app.clock.advance(DAY));

const send = (email) => app.http('/api/agent/send-code', { json: { email } });
const tokenFor = async (email) => (await send(email)).body.data.otpSessionToken;
const verify = (otpSessionToken, code, label = 'Agent') =>
  app.http('/api/agent/verify-code', { json: { otpSessionToken, code, label } });
const outcome = ({ status, body }) => `${status} ${body.error?.code ?? 'ok'}`;
const WRONG = '0000000x';

test('an agent follows the actions from a mailed code to a key for cards alone', async () => {
  const { id, email } = await app.newUser();
  const { body: sent } = await send(` ${email.toUpperCase()} `);
  expect(sent.data).toMatchObject({
    email,
    expiresInSeconds: 180,
    otpSessionToken: expect.stringMatching(/^[0-9A-Z]{20}$/),
  });
  const json = { code: smtp.codeFor(email), otpSessionToken: sent.data.otpSessionToken, label: ' Agent ' };
  const { body } = await app.http(sent.actions[0].url, { json });
  expect(body.data.connection).toMatchObject({ label: 'Agent', lastUsedAt: null, revokedAt: null });

  const headers = { authorization: `ApiKey ${body.data.apiKey}` };
  const reads = await Promise.all(body.actions.slice(0, 3).map(({ url }) => app.http(url, { headers })));
  expect(reads.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect(reads[1].body.data.userId).toBe(id);
  expect((await app.rest(body.data.apiKey, 'listar_memorias')).status).toBe(403);
});

test('a code gives one key, even to parallel calls, and lasts three minutes', async () => {
  const { email } = await app.newUser();
  const token = await tokenFor(email);
  const replies = await Promise.all([1, 2, 3].map(() => verify(token, smtp.codeFor(email))));
  expect(replies.map(outcome).sort()).toEqual(['200 ok', '400 OTP_SESSION_EXPIRED', '400 OTP_SESSION_EXPIRED']);
  const late = await tokenFor(email);
  app.clock.advance(3 * MINUTE);
  expect(outcome(await verify(late, smtp.codeFor(email)))).toBe('400 OTP_SESSION_EXPIRED');
});

test('the fifth wrong code locks the challenge, however they are sent', async () => {
  const { email } = await app.newUser();
  const token = await tokenFor(email);
  const replies = await Promise.all(Array.from({ length: 8 }, () => verify(token, WRONG)));
  expect(replies.map(outcome).sort()).toEqual([
    ...Array(4).fill('400 OTP_CODE_INVALID'),
    ...Array(4).fill('429 OTP_TOO_MANY_ATTEMPTS'),
  ]);
  expect(outcome(await verify(token, smtp.codeFor(email)))).toBe('429 OTP_TOO_MANY_ATTEMPTS');
});

test("a later request does not spoil an earlier code, and one address's code does not open another", async () => {
  const [ana, bia] = [await app.newUser(), await app.newUser()];
  const [token, other] = [await tokenFor(ana.email), await tokenFor(bia.email)];
  const code = smtp.codeFor(ana.email);
  await send(ana.email);
  expect(outcome(await verify(other, code))).toBe('400 OTP_CODE_INVALID');
  expect(outcome(await verify(token, code))).toBe('200 ok');
});

test('past three mails a minute, a token joins the last one and shares its attempts', async () => {
  const { email } = await app.newUser();
  const tokens = [await tokenFor(email), await tokenFor(email), await tokenFor(email)];
  for (let i = 0; i < 4; i++) await verify(tokens[2], WRONG);
  const joined = await tokenFor(email);
  expect(smtp.to(email)).toHaveLength(3);
  expect(outcome(await verify(joined, WRONG))).toBe('429 OTP_TOO_MANY_ATTEMPTS');

  const second = /\d{8}/.exec(smtp.to(email)[1].text)[0];
  expect(outcome(await verify(await tokenFor(email), second))).toBe('200 ok');
  expect(outcome(await verify(tokens[1], second))).toBe('400 OTP_CHALLENGE_CONSUMED');
});

test('an address gets five mails in 15 minutes, and with no live code the sixth is refused', async () => {
  const { email } = await app.newUser();
  for (let i = 0; i < 5; i++) {
    await send(email);
    app.clock.advance(MINUTE);
  }
  app.clock.advance(3 * MINUTE);
  expect([outcome(await send(email)), smtp.to(email).length]).toEqual(['429 RATE_LIMITED', 5]);
});

test('a network names five addresses an hour, and asks ten times in 15 minutes', async () => {
  const outcomes = [];
  for (const n of [1, 2, 3, 4, 5, 6, 6, 1, 2, 3, 4, 5, 1]) outcomes.push((await send(`${n}@example.test`)).status);
  expect(outcomes).toEqual([200, 200, 200, 200, 200, 429, 429, 200, 200, 200, 200, 200, 429]);
});

test('with sign-up closed an unknown address gets the same replies and no mail, even if mail is down', async () => {
  const [known, unknown] = [(await app.newUser()).email, 'nobody@example.test'];
  expect(outcome(await verify(await tokenFor(unknown), '12345678'))).toBe('400 OTP_CODE_INVALID');
  expect(smtp.to(unknown)).toEqual([]);
  smtp.down = true;
  const replies = [await send(known), await send(unknown)];
  smtp.down = false;
  expect(replies.map(outcome)).toEqual(['500 OTP_SEND_FAILED', '500 OTP_SEND_FAILED']);
});

test('bad input is named, in the envelope, and costs no attempt', async () => {
  const { email } = await app.newUser();
  const broken = await app.http('/api/agent/send-code', { body: '{' });
  expect(broken.body).toMatchObject({ ok: false, data: {}, actions: [], error: { code: 'INVALID_REQUEST' } });
  for (const bad of ['ana', 7, undefined, `${'a'.repeat(250)}@example.test`, 'a@example.test\r\nBcc: b@example.test']) {
    expect(outcome(await send(bad))).toBe('400 INVALID_EMAIL');
  }
  const token = await tokenFor(email);
  for (const label of [' ', 'l'.repeat(121), 'a\0', null, 1]) {
    expect(outcome(await verify(token, smtp.codeFor(email), label))).toBe('400 INVALID_REQUEST');
  }
  expect(outcome(await verify(token, smtp.codeFor(email)))).toBe('200 ok');
});
