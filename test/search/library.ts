import { afterAll } from 'vitest';
import { actAsGrant } from '../../src/access/caller.js';
import { DATA_TYPES } from '../../src/access/scope.js';
import { addItem } from '../../src/library/items.js';
import { noteChange } from '../../src/library/outbox.js';
import { batches } from '../../src/platform/database/database.js';
import { randomId } from '../../src/platform/ids.js';
import { openPlatform } from '../../src/platform/platform.js';
import { readSettings } from '../../src/platform/settings.js';
import { openEngine } from '../../src/search/engine.js';
import { syncIndex } from '../../src/search/indexing.js';
import { search } from '../../src/search/search.js';
import { newEnvironment } from '../support/environment.js';
import { movableClock, newOwner } from '../support/platform.js';

/** The platform and its engine, with no worker, for all the tests of a file. */
export async function startSearch() {
  const { env, remove } = await newEnvironment();
  const clock = movableClock();
  const platform = await openPlatform(readSettings(env), clock);
  afterAll(async () => {
    await platform.close();
    await remove();
  });
  return { ...platform, clock, engine: await openEngine(platform) };
}

export const filler = (count, topic) =>
  Array.from({ length: count }, (_, i) => `Paragraph ${i + 1} deals with ${topic} and little else.`).join(' ');

/** A new account. A page is its text, or a row of `pages`. */
export async function newLibrary(services) {
  const { db } = services;
  const owner = await newOwner(services);
  const { ownerId } = owner;

  async function write(pages, { title = 'Untitled', source = 'text' } = {}) {
    const id = randomId();
    const names = { title, title_folded: title, source, origin: 'test', status: 'working' };
    const memory = { id, owner_id: ownerId, ...names, revision: 1, page_count: pages.length, created_at: 0 };
    await db.insertInto('memories').values(memory).execute();
    const rows = pages.map((page, i) => ({
      memory_id: id,
      revision: 1,
      number: i + 1,
      ...(typeof page === 'string' ? { text: page } : page),
    }));
    for (const batch of batches(rows, 500)) await db.insertInto('pages').values(batch).execute();
    await noteChange(services, { ownerId, memoryId: id });
    return id;
  }

  const find = (query, request = {}, caller = owner) => search(services, caller, { query, limit: 8, ...request });
  return {
    owner,
    /** Leaves the memory in the outbox. */
    write,
    async add(pages, options?) {
      const id = await write(pages, options);
      await syncIndex(services, id);
      return id;
    },
    async note(memoryId, type, text, page?) {
      await addItem(services, owner, { memoryId, type, text, page });
      await syncIndex(services, memoryId);
    },
    find,
    pages: async (...call: Parameters<typeof find>) => (await find(...call)).map(({ citation }) => citation.page),
    token: (only, types = DATA_TYPES) =>
      actAsGrant({
        id: randomId(),
        owner_id: ownerId,
        kind: 'token',
        library: 'read',
        cards: 'none',
        scope: JSON.stringify({ only: only && { memories: [], collections: [], ...only }, types }),
      } as never),
  };
}
