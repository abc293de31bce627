import { expect, test } from 'vitest';
import { newLibrary, startSearch } from './library.js';

const services = await startSearch();
const { owner } = await newLibrary(services);

test('keys too common to read in full still lead to the chunks that have the most of them', async () => {
  const keys = [...Array(30_000).fill('oak'), ...Array(30_000).fill('elm'), 'yew', 'yew oak', 'oak elm'];
  const chunks = keys.map((own, page) => ({ page, start: 0, digest: page, keys: own }));
  const { ownerId } = owner;
  await services.engine.add([{ id: 1, ownerId, memoryId: 'm', type: 'content', chunks }]);
  const probes = [
    { keys: ['yew'], weight: 3, frequency: 2 },
    { keys: ['elm'], weight: 2, frequency: 30_001 },
    { keys: ['oak'], weight: 2, frequency: 30_002 },
  ];
  for (const filter of [{ ownerId }, { ownerId, memoryIds: ['m'] }]) {
    const found = await services.engine.find(filter, probes, 3);
    expect(found.map(({ page }) => keys[page])).toEqual(['yew oak', 'oak elm', 'yew']);
  }
});
