import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { actAsOwner } from '../../src/access/caller.js';
import { createCredential } from '../../src/access/grants.js';
import { openAccount } from '../../src/connectors/accounts.js';
import { openServices } from '../../src/connectors/services.js';
import { readSettings } from '../../src/platform/settings.js';
import { freePort } from '../support/client.js';
import { newEnvironment } from '../support/environment.js';
import { launch, lembra, serve } from '../support/processes.js';

/** Waits for a state, and gives it. A look that throws counts as "not yet". */
export async function until(look) {
  let last;
  for (const deadline = Date.now() + 100_000; Date.now() < deadline; await sleep(50)) {
    try {
      last = await look();
      if (last) return last;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`Never came true: ${look}`, { cause: last });
}

/** Makes a process carry a fault: see saboteur.js. */
export const withFault = (fault) => ({
  NODE_OPTIONS: `--import=${new URL('saboteur.js', import.meta.url)}`,
  FAULT: JSON.stringify(fault),
});

export const sendText = (reply, text) => reply.setHeader('content-type', 'text/plain; charset=utf-8').end(text);

/** The calls of one account's programs, to one API process. */
function callsOf(api, { key, token }) {
  const memory = async (id) => (await api.api(key, `GET /memories/${id}`)).body;
  const agent = (path, json) => api.http(`/v1/agent/${path}`, { token: key, json });
  async function accepted(request) {
    const { status, text, body } = await request;
    expect(status, text).toBe(202);
    return body.memory.id;
  }
  const settled = (id) => until(async () => /ready|failed/.test((await memory(id)).status) && memory(id));
  const send = (name, content) => accepted(api.upload(key, 'POST /imports/file', name, content));
  return {
    memory,
    settled,
    send,
    sendLink: (url) => accepted(api.api(key, 'POST /imports/link', { url })),
    importFile: async (name, content) => settled(await send(name, content)),
    search: (query) => api.search(token, query),
    agent,
    execute: (sql) => agent('sql/execute', { sql }),
    count: async (from) => (await agent('sql/query', { sql: `SELECT COUNT(*) FROM ${from}` })).body.data.rows[0].count,
  };
}

/** An installation whose API and workers are real processes. This process only sets it up, and looks on. */
export async function newInstallation(extra = {}) {
  const settings = { LEMBRA_ALLOW_PRIVATE_HOSTS: '127.0.0.1', LEMBRA_RATE_LIMIT: '100000', ...extra };
  const { env, folder, remove } = await newEnvironment(settings);
  const running = [];
  let opened;
  const services = () => (opened ??= openServices(readSettings({ ...env, LEMBRA_LOG_LEVEL: 'silent' })));
  const kept = (started) => running[running.push(started) - 1];

  async function withMetrics(start) {
    const port = await freePort();
    const started = kept(await start({ LEMBRA_METRICS_PORT: String(port) }));
    const metrics = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    /** The sum of the series that start so. */
    const metric = async (start) =>
      (await metrics())
        .split('\n')
        .reduce((sum, line) => sum + (line.startsWith(start) ? Number(line.split(' ').at(-1)) : 0), 0);
    return { ...started, metrics, metric };
  }
  const stopAll = () => Promise.all(running.splice(0).map(({ stop }) => stop('SIGKILL')));

  return {
    env,
    folder,
    services,
    stopAll,
    api: (more = {}) => withMetrics((own) => serve({ ...env, ...own, ...more }, '--no-worker')),
    worker: (more = {}, ...flags) =>
      withMetrics(async (own) => {
        const worker = launch({ ...env, ...own, ...more }, 'worker', ...flags);
        await Promise.race([once(worker.child.stdout, 'data'), worker.ended]);
        return worker;
      }),
    async newUser() {
      const parts = await services();
      const account = await openAccount(parts, `${randomUUID()}@example.test`);
      const owner = actAsOwner(account.id);
      const key = await createCredential(parts, owner, { kind: 'key', name: 'Key', library: 'write' });
      const token = await createCredential(parts, owner, { kind: 'token', name: 'Token' });
      const secrets = { key: key.secret, token: token.secret };
      return { ...account, ...secrets, owner, tokenId: token.id, at: (api) => callsOf(api, secrets) };
    },
    rows: async (table) => (await services()).db.selectFrom(table).selectAll().execute(),
    /** Once the work is done, since the doctor passes over what is under way. */
    async expectHealthy() {
      await until(async () => !(await this.rows('jobs')).length && !(await this.rows('index_outbox')).length);
      expect((await lembra(env, 'doctor')).lines).toEqual([{ ok: true, problems: [] }]);
    },
    async remove() {
      await stopAll();
      await (await opened)?.close();
      await remove();
    },
  };
}
