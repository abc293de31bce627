import { expect, onTestFinished, test, vi } from 'vitest';
import { newEnvironment } from '../support/environment.js';
import { lembra, serve } from '../support/processes.js';
import { visitor } from '../support/session.js';

const password = 'correct horse';

async function installation() {
  const { env, remove } = await newEnvironment();
  const servers = [];
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())).then(remove));
  async function start() {
    const server = await serve(env, '--json', '--no-worker');
    servers.push(server);
    const { claim } = await vi.waitFor(() => JSON.parse(server.output.stdout), 10_000);
    return { ...server, token: claim && new URL(claim).hash.slice(1), page: visitor(server) };
  }
  return { start, run: async (...args) => (await lembra(env, ...args)).lines[0] };
}

test('the link outlives a restart, claims what commands made, and works once on any replica', async () => {
  const { start, run } = await installation();
  const { id } = await run('token', 'create');
  const before = await start();
  await before.stop();
  const [one, other] = await Promise.all([start(), start()]);
  expect([one.token, other.token]).toEqual([before.token, before.token]);

  const claim = (server, token) =>
    server.page('POST /api/auth/redeem-link', { token, email: 'ana@example.test', password });
  expect((await claim(one, 'guess')).status).toBe(404);
  const { headers } = await claim(one, one.token);
  const cookie = headers.getSetCookie()[0].split(';')[0];
  expect((await other.http('/api/v1/grants', { headers: { cookie } })).body.grants).toMatchObject([{ id }]);
  expect((await claim(other, other.token)).status).toBe(404);
  expect((await start()).token).toBeUndefined();
});

test("an account made by a command is claimed under its own address, and the operator's links work", async () => {
  const { start, run } = await installation();
  const { id, email } = await run('user', 'create', 'ana@example.test');
  const { page, token } = await start();
  await page('POST /api/auth/redeem-link', { token, email: 'other@example.test', password });
  expect((await page('GET /api/v1/account')).body).toMatchObject({ id, email });

  for (const [command, address] of [
    ['invite', 'bia@example.test'],
    ['reset', email],
  ]) {
    const { link } = await run('user', command, address);
    await page('POST /api/auth/redeem-link', { token: new URL(link).hash.slice(1), password: 'another one' });
    expect((await page('POST /api/auth/sign-in', { email: address, password: 'another one' })).status).toBe(200);
  }
});
