import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { importing } from '../../src/library/import-jobs.js';
import { admit, describeLink } from '../../src/library/imports.js';
import { MIGRATIONS } from '../../src/platform/database/migrate.js';
import { lembra } from '../support/processes.js';
import { signIn, visitor } from '../support/session.js';
import { startSite } from '../support/site.js';
import { newInstallation, sendText, until } from './installation.js';
import { NO_WEED, startSeaweed, WEED } from './seaweed.js';

const seaweed = WEED && (await startSeaweed());
const site = await startSite({ '/page': ({ url }, reply) => sendText(reply, `A página ${url} fala de marés.`) });
const cluster = await newInstallation({ LEMBRA_RATE_LIMIT: '60', ...(seaweed && { LEMBRA_S3_URL: seaweed.url }) });
afterAll(async () => {
  await cluster.remove();
  await seaweed?.stop();
});

/** With a bucket, the processes share no folder. */
const ownFolder = (name) => (seaweed ? { LEMBRA_DATA_DIR: join(cluster.folder, name) } : {});
const [one, two, ...workers] = await Promise.all([
  ...['one', 'two'].map((name) => cluster.api(ownFolder(name))),
  ...['three', 'four'].map((name) => cluster.worker(ownFolder(name), '--concurrency', '1')),
]);

test('four processes that start together on an empty database migrate it once', async () => {
  expect(await cluster.rows('migrations')).toHaveLength(MIGRATIONS.length);
  expect([one, two, ...workers].map(({ child, output }) => [child.exitCode, output.stderr])).toEqual(
    Array(4).fill([null, '']),
  );
  expect(await one.metric('lembra_workers{lane="extract"}')).toBe(2);
});

test('imports are shared out among the workers, and each is done once', async () => {
  const user = await cluster.newUser();
  const done = () => Promise.all(workers.map((worker) => worker.metric('lembra_job_seconds_count')));
  const ids = [];
  do {
    const texts = [0, 1, 2, 3].map((n) => `Volume marca${ids.length + n}.`);
    ids.push(...(await Promise.all(texts.map((text, n) => user.at(n % 2 ? one : two).send('v.txt', text)))));
    await until(async () => !(await cluster.rows('jobs')).length);
  } while ((await done()).includes(0) && ids.length < 100);
  expect(await done()).not.toContain(0);
  await expect.poll(async () => (await done()).reduce((a, b) => a + b), { timeout: 30_000 }).toBe(ids.length);
  for (const api of [one, two]) expect((await user.at(api).search('marca3'))[0].memoria_id).toBe(ids[3]);
  await cluster.expectHealthy();
});

test('two replicas keep one limit of 60', async () => {
  const { token } = await cluster.newUser();
  const calls = Array.from({ length: 100 }, (_, n) => (n % 2 ? one : two).rest(token, 'listar_memorias'));
  const statuses = (await Promise.all(calls)).map(({ status }) => status).sort();
  expect(statuses).toEqual([...Array(60).fill(200), ...Array(40).fill(429)]);
  const refused = await Promise.all(
    [one, two].map((api) => api.metric('lembra_refusals_total{reason="rate_limited"}')),
  );
  expect(refused[0] + refused[1]).toBe(40);
});

test('a revocation on one replica is refused by the other at the next call', async () => {
  const user = await cluster.newUser();
  const owner = visitor(one, await signIn({ services: await cluster.services() }, user), { origin: one.url });
  await owner('GET /api/v1/account');
  for (const _ of [1, 2]) expect((await two.rest(user.token, 'listar_memorias')).status).toBe(200);
  expect((await owner(`DELETE /api/v1/grants/${user.tokenId}`)).status).toBe(200);
  expect((await two.rest(user.token, 'listar_memorias')).body.error).toBe('token_revoked');
});

test('a review sent to both replicas at once counts once', async () => {
  const user = await cluster.newUser();
  const { body } = await user.at(one).execute("INSERT INTO cards (front_text, back_text) VALUES ('a', 'b')");
  const review = { cardId: body.data.rows[0].card_id, reviewId: randomUUID(), rating: 'Good', reviewedTimeZone: 'UTC' };
  const replies = await Promise.all([one, two, one, two].map((api) => user.at(api).agent('reviews/submit', review)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  expect([await user.at(two).count('review_events'), await user.at(two).count('cards WHERE reps = 1')]).toEqual([1, 1]);
});

test("one person's 1,000 imports do not hold up another's one", async () => {
  const [many, few] = [await cluster.newUser(), await cluster.newUser()];
  const services = await cluster.services();
  await importing(services, async (within) => {
    for (let n = 0; n < 1000; n++)
      await admit(within, many.owner, describeLink(`${site.url}/page?n=${n}`), { lane: 'fetch' });
  });
  await until(() => site.requests.length);
  expect(await one.metric('lembra_queue_depth{lane="fetch"}')).toBeGreaterThan(500);
  expect(await one.metric('lembra_queue_oldest_seconds{lane="fetch"}')).toBeGreaterThan(0);
  const { settled, sendLink } = few.at(two);
  const id = await sendLink(`${site.url}/page?mine`);
  const served = site.requests.length;
  expect((await settled(id)).status).toBe('ready');
  expect(site.requests.indexOf('/page?mine') - served).toBeLessThan(50);
  // Its jobs, some of them under way, go with the account.
  expect((await lembra(cluster.env, 'user', 'delete', many.email, '--yes')).code).toBe(0);
  await lembra(cluster.env, 'doctor', '--repair');
  await cluster.expectHealthy();
});

test('with a bucket, any replica serves a file that another took', async ({ skip }) => {
  skip(!seaweed, NO_WEED);
  const user = await cluster.newUser();
  const { id } = await user.at(one).importFile('tabela.txt', '0123456789');
  const read = (headers) => two.http(`/api/v1/memories/${id}/original`, { token: user.key, headers });
  expect([(await read({})).text, (await read({ range: 'bytes=2-4' })).text]).toEqual(['0123456789', '234']);
});

test('while the bucket is away an upload is refused, and search goes on', async ({ skip }) => {
  skip(!seaweed, NO_WEED);
  const user = await cluster.newUser();
  await user.at(one).importFile('antes.txt', 'Os pinguins mergulham.');
  await seaweed.daemon.stop();
  expect((await one.upload(user.key, 'POST /imports/file', 'a.txt', 'As focas dormem.')).status).toBe(503);
  expect((await one.http('/readyz')).body.failing).toEqual(['files']);
  expect(await user.at(two).search('pinguins')).toHaveLength(1);
  await seaweed.daemon.start();
  const misnamed = await lembra({ ...cluster.env, LEMBRA_S3_URL: `${seaweed.url}-x` }, 'doctor');
  expect(misnamed.stdout).toContain('does not answer: files');
  expect((await user.at(one).importFile('a.txt', 'As focas dormem.')).status).toBe('ready');
  await cluster.expectHealthy();
});
