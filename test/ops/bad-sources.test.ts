import { afterAll, expect, test } from 'vitest';
import { startSite } from '../support/site.js';
import { newInstallation, sendText, until, withFault } from './installation.js';

const trickling = new Set();
function trickle(_, reply) {
  const drip = setInterval(() => reply.write('.'), 200);
  trickling.add(reply.setHeader('content-type', 'text/plain'));
  reply.on('close', () => {
    clearInterval(drip);
    trickling.delete(reply);
  });
}
const site = await startSite({ '/slow': trickle, '/quick': (_, reply) => sendText(reply, 'Uma página rápida.') });
const installation = await newInstallation();
const [api] = await Promise.all([
  installation.api(),
  installation.worker(withFault({ extractors: true }), '--lanes', 'extract'),
]);
afterAll(async () => {
  await installation.remove();
});

test.concurrent.for([
  ['hangs', 'hang.txt', /limit of 2 seconds/],
  ['runs out of memory', 'hoard.txt', /limit of 200 MB/],
])('an extractor that %s fails its own import alone', async ([, name, message], { expect }) => {
  const { importFile } = (await installation.newUser()).at(api);
  const [bad, good] = await Promise.all([importFile(name, 'Um texto.'), importFile('good.txt', 'Outro texto.')]);
  expect(bad).toMatchObject({
    status: 'failed',
    error: { code: 'resource_limit', message: expect.stringMatching(message) },
  });
  expect([good.status, (await importFile('next.txt', 'Mais um.')).status]).toEqual(['ready', 'ready']);
});

test("links that trickle for ever are given up, and hold up nobody else's", async () => {
  const [slow, other] = [(await installation.newUser()).at(api), (await installation.newUser()).at(api)];
  const ids = [];
  for (let n = 0; n < 8; n++) ids.push(await slow.sendLink(`${site.url}/slow?n=${n}`));
  // A try lasts half a minute, so the first is made the last.
  await (await installation.services()).db.updateTable('jobs').set({ attempts: 3 }).execute();
  await installation.worker({}, '--lanes', 'fetch');
  await until(() => trickling.size === 8);
  expect((await other.settled(await other.sendLink(`${site.url}/quick`))).status).toBe('ready');
  expect(trickling.size).toBe(8);
  for (const id of ids) expect((await slow.settled(id)).error.message).toMatch(/too slowly/);
  await until(() => trickling.size === 0);
  await installation.expectHealthy();
});
