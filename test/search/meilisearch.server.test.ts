import { Meilisearch } from 'meilisearch';
import { expect, test } from 'vitest';
import { openEngine } from '../../src/search/engine.js';
import { catchUpIndex, syncIndex } from '../../src/search/indexing.js';
import { indexReady } from '../../src/search/maintenance.js';
import { search } from '../../src/search/search.js';
import { freePort } from '../support/client.js';
import { newLibrary, startSearch } from './library.js';

const services = await startSearch();
const { settings, namespace, clock } = services;
const { owner, add, write, pages } = await newLibrary(services);
await add(['Quartz keeps time.']);
const UNAVAILABLE = { code: 'unavailable' };

test('while Meilisearch is down everything says so, and the outbox keeps the work', async () => {
  const server = { ...settings.server, meiliUrl: `http://127.0.0.1:${await freePort()}` };
  const down = { ...services, engine: await openEngine({ ...services, settings: { ...settings, server } }) };
  const id = await write(['Mica peels.']);
  for (const query of ['quartz', 'absent'])
    await expect(search(down, owner, { query, limit: 8 })).rejects.toMatchObject(UNAVAILABLE);
  await expect(syncIndex(down, id)).rejects.toMatchObject(UNAVAILABLE);
  await expect(indexReady(down)).rejects.toMatchObject(UNAVAILABLE);
  clock.advance(1000);
  await catchUpIndex(services);
  expect(await pages('mica')).toEqual([1]);
});

test.each(['delete', 'deleteAllDocuments'])(
  'after an index’s %s, search refuses until a worker has caught up',
  async (wipe) => {
    const client = new Meilisearch({ host: settings.server.meiliUrl, apiKey: settings.server.meiliKey });
    await client.index(`${namespace}_chunks`)[wipe]().waitTask({ timeout: 60_000 });
    await expect(pages('quartz')).rejects.toMatchObject(UNAVAILABLE);
    clock.advance(1000);
    await catchUpIndex(services);
    expect(await pages('quartz')).toEqual([1]);
  },
);
