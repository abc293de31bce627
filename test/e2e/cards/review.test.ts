import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { PHONE, startBrowser } from '../../support/browser.js';
import { pdf } from '../../support/documents.js';
import { press, sees } from '../gestures.js';
import { newStudent, numbered } from './student.js';

const app = await startApp();
const browser = startBrowser(app);
const ratings = async (student) =>
  (await student.sql('SELECT rating FROM review_events ORDER BY reviewed_at_server')).map(({ rating }) => rating);

async function answer(page, number, key) {
  await sees(page, `Question ${number}`);
  await page.keyboard.press('Space');
  await sees(page, `Answer ${number}`);
  await page.keyboard.press(key);
}

test('a review by keyboard follows the queue that assistants get, and can be undone step by step', async () => {
  const student = await newStudent(app, browser, numbered(3));
  await student.call('PATCH ', { enableFuzz: false });
  const page = await student.open('/review');
  await sees(page, 'Question 1');
  await page.keyboard.press('3');
  expect(await page.getByText('Answer 1').isVisible()).toBe(false);
  await page.keyboard.press('Space');
  for (const name of ['Again 1 min', 'Hard 6 min', 'Good 10 min', 'Easy 8 days']) {
    await page.getByRole('button', { name, exact: true }).waitFor();
  }
  await page.keyboard.press('4');
  await answer(page, 2, '2');
  await sees(page, 'Question 3');
  const { body } = await app.tool(student.key, 'next_review_card');
  expect(body.result.structuredContent.data.card.frontText).toBe('Question 3');
  expect(await ratings(student)).toEqual([3, 1]);

  await page.keyboard.press('z');
  await sees(page, 'Question 2');
  await page.keyboard.press('Control+z');
  await sees(page, 'Question 1');
  expect(await ratings(student)).toEqual([]);

  await answer(page, 1, 'Space');
  await answer(page, 2, '4');
  await answer(page, 3, '2');
  await sees(page, '3 reviews, 100% recalled. The next card is due in 6 minutes.');
  expect(await ratings(student)).toEqual([2, 3, 1]);
});

test('a review whose reply was lost counts once, and typing in the editor rates nothing', async () => {
  const student = await newStudent(app, browser, numbered(2));
  const page = await student.open('/review');
  await page.route('**/review', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await answer(page, 1, '3');
  await page.getByText('Lembra cannot be reached').waitFor();
  await page.keyboard.press('3');
  await answer(page, 2, 'e');
  await page.getByLabel('Back').fill('');
  await page.keyboard.type('1 z 4');
  await page.keyboard.press('Control+Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await sees(page, '1 z 4');
  expect(await ratings(student)).toEqual([2]);
});

test('a card rated again because the next did not load counts once, and Ctrl+Shift+Z undoes nothing', async () => {
  const student = await newStudent(app, browser, numbered(2));
  const page = await student.open('/review');
  await sees(page, 'Question 1');
  await page.route(/\/review\?/, (route) => route.abort());
  await answer(page, 1, '4');
  await page.getByText('Lembra cannot be reached').waitFor();
  await page.unrouteAll();
  await page.keyboard.press('4');
  await sees(page, 'Question 2');
  await page.keyboard.press('Control+Shift+Z');
  await answer(page, 2, '4');
  await page.getByText('2 reviews, 100% recalled.').waitFor();
  expect(await ratings(student)).toEqual([3, 3]);
});

test('on a phone, in Portuguese, a deck is reviewed by touch as far as the daily limit of new cards', async () => {
  const cards = numbered(4, (at) => ({ tags: [at % 2 ? 'par' : 'ímpar'] }));
  const student = await newStudent(app, browser, cards);
  await student.call('POST /decks', { name: 'Pares', tags: ['par'] });
  const page = await student.open('/cards/settings', { ...PHONE, locale: 'pt-BR' });
  await page.getByLabel('Cartões novos por dia').fill('1');
  await page.getByLabel('Etapas de aprendizagem').fill('5m, 20m 2h');
  await press(page, 'Salvar');
  await sees(page, 'Ajustes salvos');
  await press(page, 'Baralhos', 'link');
  await press(page, 'Revisar Pares', 'link');
  await sees(page, 'Question 2');
  await page.getByRole('button', { name: 'Mostrar a resposta' }).tap();
  await page.getByRole('button', { name: 'Bom 20 min' }).tap();
  await page.getByText('Seu limite diário guarda 1 cartão novo para outro dia.').waitFor();
  expect(await student.sql('SELECT front_text FROM cards WHERE reps > 0')).toEqual([{ front_text: 'Question 2' }]);
});

test('a card made from a selection shows its passage in the review, and leads back to it', async () => {
  const student = await newStudent(app, browser);
  const quote = 'The toll was $5 or 2*3 coins, paid at the old_bridge.';
  const pages = ['Rivers run to the sea.', `Roads are older.\n${quote}`, 'Hills wear down.', 'Rain returns.'];
  const memory = await student.importFile('Roads.pdf', await pdf(pages));
  const page = await student.open(`/m/${memory.id}?page=2`);
  await page.getByText(quote).selectText();
  await page.getByRole('toolbar').getByRole('button', { name: 'Card' }).click();
  await page.getByRole('region', { name: 'Preview' }).getByText(quote, { exact: true }).waitFor();
  await page.getByLabel('Front').fill('What was the toll?');
  await press(page, 'Add card');
  await press(page, 'Cards', 'tab');
  await sees(page, 'What was the toll?');
  const uncovered = page.getByRole('list', { name: 'Pages with no cards yet' }).getByRole('button');
  await expect.poll(() => uncovered.allTextContents(), { timeout: 10_000 }).toEqual(['1', '3–4']);

  await page.goto('/review');
  await press(page, 'Show the answer');
  await page.getByRole('figure').getByText(quote).waitFor();
  await press(page, 'Roads, p. 2', 'link');
  await page.locator('[data-page="2"] [data-cited]').first().waitFor();
  const address = new URL(page.url()).pathname.replace('/r/', '');
  expect((await student.api(`GET /passages/${address}`)).body.text).toBe(quote);
  await page.goBack();
  await page.getByRole('button', { name: /^Good/ }).waitFor();
});

test('a card suspended in the review gives way to the next, whose buttons the notice leaves free', async () => {
  const page = await (await newStudent(app, browser, numbered(2))).open('/review', PHONE);
  await press(page, 'Actions for this card');
  await press(page, 'Suspend', 'menuitem');
  await sees(page, 'Question 2');
  const undo = page.getByRole('button', { name: 'Undo', exact: true });
  await undo.hover();
  const [notice, controls] = [await undo.boundingBox(), await page.getByText('Show the answer').boundingBox()];
  expect(notice.y + notice.height).toBeLessThan(controls.y - controls.height);
  await undo.click();
  await sees(page, 'Question 1');
});
