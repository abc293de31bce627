import { expect, test } from 'vitest';
import { binMemory, emptyBin, restoreMemory } from '../../src/library/bin.js';
import { noteChange } from '../../src/library/outbox.js';
import { catchUpIndex, forgetOwner, syncIndex } from '../../src/search/indexing.js';
import { checkIndex, indexReady, reindex } from '../../src/search/maintenance.js';
import { filler, newLibrary, startSearch } from './library.js';

const services = await startSearch();
const { db, engine, clock } = services;
const counts = ({ ownerId }) =>
  db.selectFrom('index_statistics').select(['key', 'count']).where('owner_id', '=', ownerId).orderBy('key').execute();

test('a new installation is ready and sound without a worker', async () => {
  await indexReady(services);
  expect(await checkIndex(services)).toEqual([]);
});

test('the statistics shrink back when a memory is binned, or deleted before the index hears of it', async () => {
  const { owner, add, pages } = await newLibrary(services);
  await add(['Granite is coarse.']);
  const before = await counts(owner);
  const id = await add(['Granite weathers into clay.']);
  await binMemory(services, owner, id);
  await syncIndex(services, id);
  expect(await counts(owner)).toEqual(before);
  await restoreMemory(services, owner, id);
  await syncIndex(services, id);
  expect(await pages('clay')).toEqual([1]);
  await binMemory(services, owner, id);
  await emptyBin(services, owner);
  await syncIndex(services, id);
  expect(await counts(owner)).toEqual(before);
});

test('one page that is filled in later is indexed, and the others stay', async () => {
  const { owner, add, pages } = await newLibrary(services);
  const memoryId = await add(
    Array.from({ length: 130 }, (_, i) => (i === 69 ? '' : `Leaf${i + 1}. ${filler(5, 'soil')}`)),
  );
  await db
    .updateTable('pages')
    .set({ text: 'Scanned obsidian.' })
    .where('memory_id', '=', memoryId)
    .where('number', '=', 70)
    .execute();
  await noteChange(services, { ownerId: owner.ownerId, memoryId, page: 70 });
  await syncIndex(services, memoryId);
  expect((await pages('obsidian leaf1 leaf71 leaf130')).sort((a, b) => a - b)).toEqual([1, 70, 71, 130]);
  expect(await checkIndex(services)).toEqual([]);
});

test.each(['add', 'remove'])(
  'a sync that dies after the engine’s %s is finished by the next, with nothing doubled',
  async (step) => {
    const { owner, add, pages } = await newLibrary(services);
    const memoryId = await add(['Marble was limestone.']);
    const before = await counts(owner);
    await noteChange(services, { ownerId: owner.ownerId, memoryId });
    const dying = { ...engine, [step]: (input) => engine[step](input).then(() => Promise.reject(new Error('killed'))) };
    await expect(syncIndex({ ...services, engine: dying }, memoryId)).rejects.toThrow('killed');
    expect(await pages('marble')).toEqual([1]);
    expect(await checkIndex(services)).toEqual([]);
    clock.advance(1000);
    await Promise.all([catchUpIndex(services), syncIndex(services, memoryId), syncIndex(services, memoryId)]);
    expect(await counts(owner)).toEqual(before);
    expect(await checkIndex(services)).toEqual([]);
  },
);

test('a wiped engine says so rather than find nothing, and is rebuilt', async () => {
  const { add, pages } = await newLibrary(services);
  await add(['Slate splits cleanly.']);
  await engine.reset();
  expect(await checkIndex(services)).toEqual(['The search engine has lost its index.']);
  await expect(pages('slate')).rejects.toMatchObject({ code: 'unavailable' });
  clock.advance(1000);
  await catchUpIndex(services);
  expect(await pages('slate')).toEqual([1]);
  expect(await checkIndex(services)).toEqual([]);
});

test('an index from an older analyser serves while it is rebuilt', async () => {
  const { owner, add, pages } = await newLibrary(services);
  await add(['Pumice floats.']);
  const parts = () => db.selectFrom('index_parts').select('id').where('owner_id', '=', owner.ownerId).execute();
  const before = await parts();
  await engine.writeStamp(`${(await engine.readStamp())?.split(' ')[0]} 0`);
  await indexReady(services);
  expect(await pages('pumice')).toEqual([1]);
  clock.advance(1000);
  await catchUpIndex(services);
  expect(await parts()).not.toEqual(before);
});

test('damage to the parts, the statistics and the engine is reported, and reindex mends it while serving', async () => {
  const { owner, add, pages } = await newLibrary(services);
  const lost = await add(['Chalk is soft.']);
  await add(['Flint is hard.']);
  const before = await counts(owner);
  await db.deleteFrom('index_parts').where('memory_id', '=', lost).execute();
  expect(await checkIndex(services)).toEqual([
    expect.stringContaining(lost),
    expect.stringContaining('wrong counts'),
    expect.stringContaining('engine holds'),
  ]);
  const during = [];
  await reindex(services, () => during.push(pages('flint')));
  expect(new Set((await Promise.all(during)).map(String))).toEqual(new Set(['1']));
  expect(await checkIndex(services)).toEqual([]);
  expect(await counts(owner)).toEqual(before);
});

test('a forgotten account leaves nothing in the engine or the statistics', async () => {
  const size = await engine.size();
  const { owner, add, note } = await newLibrary(services);
  await note(await add(['Jade is tough.']), 'idea', 'Carve some.');
  await forgetOwner(services, owner.ownerId);
  expect([await engine.size(), await counts(owner)]).toEqual([size, []]);
});
