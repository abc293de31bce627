import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from 'vitest';
import { actAsOwner } from '../../src/access/caller.js';
import { createCredential } from '../../src/access/grants.js';
import { openAccount } from '../../src/connectors/accounts.js';
import { openServices } from '../../src/connectors/services.js';
import { readSettings } from '../../src/platform/settings.js';
import { buildApp } from '../../src/server/app.js';
import { startWorker } from '../../workers/worker.js';
import { clientOf, freePort } from './client.js';
import { newEnvironment } from './environment.js';
import { movableClock } from './platform.js';

/**
 * A whole Lembra in this process, on the profile under test, for all the tests of a file:
 * `const app = await startApp()` at its top. Each test then takes a `newUser()` of its own.
 */
export async function startApp(extra = {}, { worker = true } = {}) {
  const port = await freePort();
  const { env, folder, remove } = await newEnvironment({
    LEMBRA_PORT: String(port),
    LEMBRA_RATE_LIMIT: '100000',
    ...extra,
  });
  const clock = movableClock();
  const services = await openServices(readSettings(env), clock);
  const server = buildApp(services);
  await server.listen({ host: '127.0.0.1', port });
  const stopWorker = worker ? await startWorker(services) : undefined;
  afterAll(async () => {
    server.server.closeAllConnections();
    await Promise.all([server.close(), stopWorker?.()]);
    await services.close();
    await remove();
  });
  const client = clientOf(`http://127.0.0.1:${port}`);

  async function newUser() {
    const account = await openAccount(services, `${randomUUID()}@example.test`);
    const owner = actAsOwner(account.id);
    const credential = (kind, rights = {}) => createCredential(services, owner, { kind, name: 'Test', ...rights });
    const key = (await credential('key', { library: 'write' })).secret;
    const api = (route, json?) => client.api(key, route, json);
    /** The memory, once its import has ended one way or another. */
    async function settled(id) {
      for (; ; await sleep(20)) {
        const { body } = await api(`GET /memories/${id}`);
        if (body.status !== 'queued' && body.status !== 'working') return body;
      }
    }
    async function accepted(request) {
      const { status, text, body } = await request;
      if (status !== 202) throw new Error(`The import was refused: ${text}`);
      return settled(body.memory.id);
    }
    return {
      ...account,
      owner,
      /** With every right that a key can have. */
      key,
      token: (await credential('token')).secret,
      credential,
      api,
      settled,
      importFile: (name, content, fields = {}) =>
        accepted(client.upload(key, 'POST /imports/file', name, content, fields)),
      importLink: (url, fields = {}) => accepted(api('POST /imports/link', { url, ...fields })),
    };
  }
  return { ...client, env, folder, clock, services, newUser };
}
