import { expect, test } from 'vitest';
import { binMemory } from '../../src/library/bin.js';
import { appendMembers, ensureCollection } from '../../src/library/collections.js';
import { newLibrary, startSearch } from './library.js';

const services = await startSearch();
const { owner, add, note, find, token } = await newLibrary(services);
const noise = Array.from({ length: 400 }, (_, i) => `Harbour ${i}, harbour.`);
const secret = await add([...noise, 'The merger with Acme starts in the planet room.']);
const shared = await add([{ text: 'A plant grows by the harbour.', heading: 'Botany' }], { source: 'web' });
await note(shared, 'doubt', 'Is the harbour salty?', 1);
const narrow = token({ memories: [shared] }, ['content']);
const texts = async (...call: Parameters<typeof find>) => (await find(...call)).map(({ text }) => text);

test('better matches outside the scope crowd nothing out', async () => {
  expect(await texts('harbour', {}, narrow)).toEqual(['A plant grows by the harbour.']);
  expect(await texts('harbour', { types: ['doubt'] })).toEqual(['Is the harbour salty?']);
  expect(await find('harbour', { sources: ['web'] })).toHaveLength(2);
});

test('a scope of many memories filters as one of few does', async () => {
  const many = token({ memories: [shared, ...Array.from({ length: 20 }, (_, i) => `gone${i}`)] });
  expect(await find('harbour', {}, many)).toHaveLength(2);
});

test('a collection narrows a search, and can be a scope', async () => {
  const { id } = await ensureCollection(services, owner, 'Course');
  expect(await find('harbour', { collectionId: id })).toEqual([]);
  await appendMembers(services.db, id, [shared]);
  expect(await find('harbour', { collectionId: id })).toHaveLength(2);
  expect(await find('harbour', {}, token({ collections: [id] }))).toHaveLength(2);
});

test('nothing outside the scope is found, by name, by typo or by prefix', async () => {
  for (const query of ['merger', 'mergre', 'salty']) expect(await find(query, {}, narrow)).toEqual([]);
  expect(await find('merg', { asYouType: true }, narrow)).toEqual([]);
  expect(await find('merger', { memoryId: secret }, narrow)).toEqual([]);
  expect(await (await newLibrary(services)).find('merger')).toEqual([]);
});

test('a word that occurs only outside the scope is repaired like one that occurs nowhere', async () => {
  expect(await texts('planet', {}, narrow)).toEqual(['A plant grows by the harbour.']);
  expect(await texts('planet')).toEqual([expect.stringContaining('planet room')]);
});

test('an item shows no heading to a caller who may not read the content', async () => {
  const [hit] = await find('salty', {}, token(null, ['doubt']));
  expect(hit).toMatchObject({ type: 'doubt', citation: { page: 1, label: 'Untitled' } });
});

test('a binned memory is gone before the index knows, and hides no copy of itself', async () => {
  const library = await newLibrary(services);
  const [first, second] = [await library.add(['Basalt cools fast.']), await library.add(['Basalt cools fast.'])];
  await binMemory(services, library.owner, first);
  expect(await library.find('basalt')).toMatchObject([{ memoryId: second }]);
});
