import { expect, test } from 'vitest';
import { pdf, prose } from '../../support/documents.js';
import { button, eventually } from '../gestures.js';
import { startWeb } from './visit.js';

const { app, newUser } = await startWeb();
const user = await newUser();
const leaves = await user.importFile('Leaves.pdf', await pdf([prose(1), 'a fotossíntese ocorre nas folhas.']), {
  collection: 'Botany',
});
await user.importFile('Algae.txt', 'Nas algas, a fotossíntese produz oxigênio. Sem luz não há fotossíntese.');
await user.api('POST /items', { memoryId: leaves.id, type: 'doubt', text: 'Há fotossíntese à noite?' });

const results = (page) => page.locator('main a').evaluateAll((links) => links.map(({ href }) => href));

test('results come while a word is still being typed, marked, and in the order that assistants get', async () => {
  const page = await user.visit('/search');
  await page.getByRole('searchbox').pressSequentially('fotossi');
  await eventually(() => page.locator('mark').allTextContents()).toEqual(Array(4).fill('fotossíntese'));
  await page.keyboard.type('ntese folhas');
  const cited = (await app.search(user.token, 'fotossintese folhas')).map(({ citacao }) => citacao.link);
  await eventually(() => results(page)).toEqual(cited);

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.locator('[data-page="2"] [data-cited]').first().waitFor();
  await button(page, 'Back').click();
  expect(await page.getByRole('searchbox', { name: 'Search your library' }).inputValue()).toBe('fotossintese folhas');
});

test('filters narrow the results by collection, source and type', async () => {
  const page = await user.visit('/search?q=fotossintese');
  const shown = () => page.locator('main a').allTextContents();
  await page.getByLabel('Collection').selectOption('Botany');
  await eventually(shown).toEqual([expect.stringContaining('Leaves'), expect.stringContaining('Leaves')]);
  await page.getByLabel('Type').selectOption('Doubts');
  await eventually(shown).toEqual([expect.stringContaining('à noite?')]);
  await page.getByLabel('Source').selectOption('Video');
  await page.getByText('Nothing was found').waitFor();
});

test('the reader searches its own memory, and goes to the match', async () => {
  const page = await user.visit(`/m/${leaves.id}`);
  await page.getByRole('tab', { name: 'Find' }).click();
  await page.getByRole('searchbox').fill('fotossintese');
  await page.getByRole('button', { name: /nas folhas/ }).click();
  await page.locator('[data-page="2"] [data-cited]').first().waitFor();
  expect(await page.getByText('algas').count()).toBe(0);
});
