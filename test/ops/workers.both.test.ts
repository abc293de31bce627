import { afterAll, afterEach, expect, test } from 'vitest';
import { scan } from '../support/documents.js';
import { startSite } from '../support/site.js';
import { newInstallation, sendText, until, withFault } from './installation.js';

const SCAN = scan(['The keeper of the lighthouse climbs the stairs', 'every night and lights the lamp for the ships.']);
const BOOK = Array.from(
  { length: 600 },
  (_, i) => `Folha ${i + 1}, com a marca${i + 1}. ${'Texto corrido. '.repeat(5)}`,
);

const held = [];
const site = await startSite({
  '/scan.jpg': (_, reply) => reply.setHeader('content-type', 'image/jpeg').end(SCAN),
  '/book.txt': (_, reply) => sendText(reply, BOOK.join('\f')),
  '/held': (_, reply) => held.push(reply),
});
const installation = await newInstallation();
const api = await installation.api();
const workers = [];
const worker = async (...how) => workers[workers.push(await installation.worker(...how)) - 1];
afterEach(() => Promise.all(workers.splice(0).map(({ stop }) => stop('SIGKILL'))));
afterAll(async () => {
  await installation.remove();
});

/** Spares the wait for a dead worker's leases to run out. */
async function expireLeases() {
  const { db } = await installation.services();
  await db.updateTable('jobs').set({ run_at: 0 }).execute();
  await db.deleteFrom('leases').execute();
}

const STEPS = {
  'with the job claimed': { beforeSql: 'update "memories" set "status"' },
  'with the download stored': { beforeSql: 'insert into "jobs"' },
  'with the text extracted': { beforeSql: 'select "text_hash"' },
  'with some pages written': { beforeSql: 'insert into "pages"', nth: 2 },
  'inside the commit of the revision': { beforeSql: 'insert into "index_outbox"' },
  'while counting terms': { beforeSql: 'insert into index_statistics' },
  'with all in the engine': { beforeSql: 'delete from "index_outbox"' },
  'inside the commit that ends it': { beforeSql: 'delete from "jobs" where "id"' },
};

test('an import whose worker is killed at each step ends by itself, with every page once', async () => {
  const { sendLink, settled, search } = (await installation.newUser()).at(api);
  const id = await sendLink(`${site.url}/book.txt`);
  for (const [step, fault] of Object.entries(STEPS)) {
    await expireLeases();
    const { child } = await worker(withFault(fault));
    await expect.poll(() => child.signalCode, { timeout: 60_000, message: step }).toBe('SIGKILL');
  }
  await worker();
  expect(await settled(id)).toMatchObject({ status: 'ready', pages: 600, revision: 1 });
  for (const page of [1, 250, 251, 600]) {
    const hits = (await search(`marca${page}`)).filter(({ trecho }) => trecho.includes(`marca${page}.`));
    expect(hits.map(({ citacao }) => citacao.pagina)).toEqual([page]);
  }
  await installation.expectHealthy();
}, 240_000);

test('fetching, extraction and OCR run in workers of their own, and OCR outlives a kill', async () => {
  const { sendLink, memory, settled, search } = (await installation.newUser()).at(api);
  const id = await sendLink(`${site.url}/scan.jpg`);
  for (const [lane, next] of [
    ['fetch', 'extract'],
    ['extract', 'ocr'],
  ]) {
    await worker({}, '--lanes', lane);
    await until(async () => (await memory(id)).stage === next);
    expect(await installation.rows('jobs')).toMatchObject([{ lane: next, claims: 0 }]);
  }
  await (await worker(withFault({ beforeSql: 'update "pages"' }), '--lanes', 'ocr')).ended;
  await expireLeases();
  await worker({}, '--lanes', 'ocr');
  expect((await settled(id)).status).toBe('ready');
  expect(await search('lighthouse')).toHaveLength(1);
  await installation.expectHealthy();
});

test('on SIGTERM a worker hands back what it cannot finish, at no cost to the job', async () => {
  const { sendLink, settled } = (await installation.newUser()).at(api);
  const id = await sendLink(`${site.url}/held`);
  const first = await worker();
  await until(() => held.shift());
  expect(await first.stop('SIGTERM')).toBe(0);
  const [job] = await installation.rows('jobs');
  expect([job.attempts, job.run_at <= Date.now()]).toEqual([0, true]);
  await worker();
  sendText(await until(() => held.shift()), 'Chegou por fim.');
  expect((await settled(id)).status).toBe('ready');
  await installation.expectHealthy();
});

test('on SIGTERM a worker finishes what ends soon', async () => {
  const { sendLink, settled } = (await installation.newUser()).at(api);
  await expireLeases();
  const id = await sendLink(`${site.url}/held`);
  const first = await worker();
  const reply = await until(() => held.shift());
  const ended = first.stop('SIGTERM');
  await until(async () => !(await installation.rows('leases')).some(({ name }) => name.startsWith('worker:')));
  sendText(reply, 'Chegou a tempo.');
  expect(await ended).toBe(0);
  expect(await installation.rows('jobs')).toMatchObject([{ lane: 'extract' }]);
  await worker();
  expect((await settled(id)).status).toBe('ready');
  await installation.expectHealthy();
});
