import { expect, test, vi } from 'vitest';
import { claimLink } from '../../src/server/auth/routes.js';
import { startApp } from '../support/app.js';
import { visitor } from '../support/session.js';

const app = await startApp({ LEMBRA_SIGNUP: 'open' }, { worker: false });

test('a code printed on the console opens an account, and whoever comes first is not the owner', async () => {
  const token = new URL(await claimLink(app.services)).hash.slice(1);
  const page = visitor(app);
  const printed = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const { body } = await page('POST /api/auth/send-code', { email: 'early@example.test' });
  const [, code] = /code is (\d{8})/.exec(printed.mock.calls.join());
  printed.mockRestore();
  await page('POST /api/auth/verify-code', { token: body.token, code });
  expect((await page('GET /api/v1/account')).body).toMatchObject({ email: 'early@example.test', mayInvite: false });
  expect((await page('GET /api/v1/workspaces')).body.workspaces).toMatchObject([{ name: 'Personal' }]);

  const claim = (email) => page('POST /api/auth/redeem-link', { token, email, password: 'correct horse' });
  expect((await claim('early@example.test')).status).toBe(409);
  await claim('ana@example.test');
  expect((await page('GET /api/v1/account')).body).toMatchObject({ email: 'ana@example.test', mayInvite: true });
});

test('a forwarded address is not believed unless the operator says so', async () => {
  const statuses = [];
  for (let i = 0; i < 11; i++) {
    const json = { email: 'ana@example.test', password: 'x'.repeat(200) };
    statuses.push(
      (await app.http('/api/auth/sign-in', { json, headers: { 'x-forwarded-for': `192.0.2.${i}` } })).status,
    );
  }
  expect(statuses).toEqual([...Array(10).fill(403), 429]);
});
