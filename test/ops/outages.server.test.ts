import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, expect, test } from 'vitest';
import { startScratchStack } from '../../scripts/services/scratch.js';
import { launch, lembra } from '../support/processes.js';
import { startSite } from '../support/site.js';
import { newInstallation, sendText, until } from './installation.js';

const stack = await startScratchStack();
Object.assign(process.env, stack.testEnv);
const held = [];
const site = await startSite({ '/held': (_, reply) => held.push(reply) });
const installation = await newInstallation();
const [api, first] = await Promise.all([installation.api(), installation.worker()]);
let worker = first;
afterAll(async () => {
  await installation.remove().finally(stack.stop);
});

const ready = () => until(async () => (await api.http('/readyz')).status === 200);
const list = ({ token }) => api.rest(token, 'listar_memorias');
const search = ({ token }, query) => api.rest(token, 'buscar_memorias', { query });
const addCard = (user) => user.at(api).execute("INSERT INTO cards (front_text, back_text) VALUES ('a', 'b')");

async function expectAway(part, call) {
  const { status, body } = await call;
  expect([status, body.error]).toEqual([503, 'server_error']);
  expect((await api.http('/readyz')).body.failing).toContain(part);
  expect([(await api.http('/healthz')).status, await api.metric(`lembra_part_up{part="${part}"}`)]).toEqual([200, 0]);
}

async function expectRecovered() {
  await ready();
  await installation.expectHealthy();
  expect([api.child.exitCode, worker.child.exitCode]).toEqual([null, null]);
}

test('a flush of Redis brings no revoked token back, and loses no accepted import', async () => {
  const user = await installation.newUser();
  expect((await list(user)).status).toBe(200);
  await lembra(installation.env, 'token', 'revoke', user.tokenId, '--user', user.email);
  await worker.stop();
  const id = await user.at(api).send('a.txt', 'Os polvos pensam.');
  const redis = new Redis(stack.env.LEMBRA_REDIS_URL);
  await redis.flushall().finally(() => redis.disconnect());
  expect((await list(user)).body.error).toBe('token_revoked');
  worker = await installation.worker();
  expect((await user.at(api).settled(id)).status).toBe('ready');
  await expectRecovered();
});

test('while Redis is down calls are refused, and a revocation and an import made meanwhile hold', async () => {
  const user = await installation.newUser();
  const id = await user.at(api).sendLink(`${site.url}/held`);
  const reply = await until(() => held.shift());
  await stack.redis.stop('SIGKILL');
  await expectAway('redis', list(user));
  expect((await lembra(installation.env, 'token', 'revoke', user.tokenId, '--user', user.email)).code).toBe(0);
  sendText(reply, 'As lulas brilham.');
  await until(async () => (await installation.rows('jobs'))[0].lane === 'extract');
  await stack.redis.start();
  await ready();
  expect((await list(user)).body.error).toBe('token_revoked');
  expect((await user.at(api).settled(id)).status).toBe('ready');
  await expectRecovered();
});

test.for([
  ['redis', 'redis'],
  ['meilisearch', 'index'],
])('a frozen %s gets a refusal, not a call that hangs', async ([name, part]) => {
  const user = await installation.newUser();
  await user.at(api).importFile('a.txt', 'Os ursos hibernam.');
  process.kill(stack[name].pid, 'SIGSTOP');
  await expectAway(part, search(user, 'ursos')).finally(() => process.kill(stack[name].pid, 'SIGCONT'));
  await expectRecovered();
});

test('while Meilisearch is down search says so, cards and reading go on, and the index then catches up', async () => {
  const user = await installation.newUser();
  const calls = user.at(api);
  const { id } = await calls.importFile('a.txt', 'As abelhas dançam.');
  await stack.meilisearch.stop('SIGKILL');
  await expectAway('index', search(user, 'abelhas'));
  expect((await addCard(user)).status).toBe(200);
  expect((await api.api(user.key, `GET /memories/${id}/pages`)).text).toContain('As abelhas dançam.');
  const note = await api.api(user.key, 'POST /items', { memoryId: id, type: 'note', text: 'Sobre as vespas.' });
  expect(note.status).toBeLessThan(300);
  const later = await calls.send('b.txt', 'As formigas marcham.');
  await until(async () => (await calls.memory(later)).stage === 'index');
  expect((await lembra(installation.env, 'doctor')).code).toBe(1);
  await stack.meilisearch.start();
  await expectRecovered();
  for (const word of ['abelhas', 'vespas', 'formigas']) expect(await calls.search(word)).toHaveLength(1);
});

test('after a wipe of Meilisearch search never answers with nothing, and the index is rebuilt unasked', async () => {
  const user = await installation.newUser();
  await user.at(api).importFile('a.txt', 'Os castores constroem.');
  await worker.stop();
  await stack.meilisearch.stop();
  rmSync(join(stack.folder, 'meilisearch'), { recursive: true });
  await stack.meilisearch.start();
  expect((await search(user, 'castores')).body.error).toBe('server_error');
  worker = await installation.worker();
  const answered = await until(async () => (await search(user, 'castores')).body.resultados);
  expect(answered).toHaveLength(1);
  await expectRecovered();
});

test('every search during a reindex finds what it found before', async () => {
  const { importFile, search } = (await installation.newUser()).at(api);
  await importFile(
    'a.txt',
    Array.from({ length: 200 }, (_, i) => `Página ${i}${i === 150 ? ' das lontras' : ''}.`).join('\f'),
  );
  const rebuild = launch(installation.env, 'reindex');
  const counts = new Set();
  while (rebuild.child.exitCode === null) counts.add((await search('lontras')).length);
  expect([await rebuild.ended, [...counts]]).toEqual([0, [1]]);
  await expectRecovered();
});

test('the processes outlive a restart of PostgreSQL, and so does an import under way', async () => {
  const user = await installation.newUser();
  expect((await addCard(user)).status).toBe(200);
  const id = await user.at(api).sendLink(`${site.url}/held`);
  const reply = await until(() => held.shift());
  // An immediate shutdown, which PostgreSQL recovers from as from a crash.
  await stack.postgres.stop('SIGQUIT');
  await expectAway('database', list(user));
  expect((await addCard(user)).status).toBe(503);
  sendText(reply, 'Os corvos lembram.');
  await until(() => worker.output.stderr.includes('a job could not be settled'));
  await stack.postgres.start();
  sendText(await until(() => held.shift()), 'Os corvos lembram.');
  expect((await user.at(api).settled(id)).status).toBe('ready');
  expect(await user.at(api).count('cards')).toBe(1);
  await expectRecovered();
});

test('the logs of all this are JSON, with request ids and none of what users wrote', () => {
  const logs = api.output.stderr + worker.output.stderr;
  const lines = logs
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.find(({ msg }) => msg === 'a call failed').requestId).toMatch(/^[\da-f-]{36}$/);
  expect(logs).not.toMatch(/abelhas|vespas|formigas|castores|corvos|fixa_mcp_|fca_/);
});
