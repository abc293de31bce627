import { expect, test } from 'vitest';
import { claimLink } from '../../src/server/auth/routes.js';
import { startApp } from '../support/app.js';
import { signIn, visitor } from '../support/session.js';

const app = await startApp({}, { worker: false });
test('the link claims the first account', async () => {
  const token = new URL(await claimLink(app.services)).hash.slice(1);
  const call = visitor(app);
  const account = { email: 'ana@example.test', password: 'correct horse' };
  expect((await call('POST /api/auth/redeem-link', { token, ...account })).text).toBe('{}');
  expect((await call('GET /api/v1/account')).body.email).toBe(account.email);
  await call('POST /api/auth/sign-out', {});
  expect((await call('GET /api/v1/account')).status).toBe(401);
  await call('POST /api/auth/sign-in', account);
  expect((await call('GET /api/v1/account')).status).toBe(200);
  expect((await visitor(app, await signIn(app, await app.newUser()))('GET /api/v1/account')).status).toBe(200);
});
