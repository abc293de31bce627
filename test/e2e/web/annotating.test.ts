import { degrees } from 'pdf-lib';
import { expect, test } from 'vitest';
import { pdf } from '../../support/documents.js';
import { button, dragOver, eventually } from '../gestures.js';
import { startWeb } from './visit.js';

const { app, newUser } = await startWeb();
const itemsOf = async (user) => (await user.api('GET /items')).body.items;

const LINES = [
  'A review that comes just before forgetting gives the strongest conso-',
  'lidation of memory, and the gap can then grow longer every time.',
  '',
  '',
  'Cramming feels productive, but little of it is left after a month.',
];

test('a selection on a PDF page becomes a doubt on the repaired text, which an assistant then reads', async () => {
  const user = await newUser();
  const { id } = await user.importFile('Spacing.pdf', await pdf([LINES]));
  const page = await user.visit(`/m/${id}`);
  await page.locator('[data-ready]').waitFor();
  await dragOver(page, 'rongest', 'of memory,');
  await button(page, 'Doubt').click();
  await page.getByRole('textbox', { name: 'Text' }).fill('Why just before?');
  await page.keyboard.press('Escape');
  await button(page, 'Save').click();
  await page.getByRole('complementary').getByText('Why just before?').waitFor();
  await page.locator('mark[data-type=doubt]').first().waitFor();
  expect(await itemsOf(user)).toMatchObject([{ page: 1, highlight: 'strongest consolidation of memory,' }]);
  expect((await app.rest(user.token, 'listar_itens')).body.itens).toMatchObject([
    { tipo: 'duvida', texto: 'Why just before?' },
  ]);
});

test('a drag that ends in the blank below a line selects no further than that line', async () => {
  const user = await newUser();
  const { id } = await user.importFile('Spacing.pdf', await pdf([LINES]));
  const page = await user.visit(`/m/${id}`);
  await page.locator('[data-ready]').waitFor();
  const { x, y, width, height } = await page.getByText(LINES[1]).boundingBox();
  await page.mouse.move(x + 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + height / 2, { steps: 4 });
  await page.waitForFunction(() => document.querySelector('[data-main-rotation] > div'));
  await page.mouse.move(x + width + 60, y + 2 * height, { steps: 4 });
  await page.mouse.up();
  await button(page, 'Highlight').click();
  await eventually(() => itemsOf(user)).toMatchObject([
    { text: '', highlight: expect.stringMatching(/every time\.$/) },
  ]);
});

test('the text of a rotated page lies over its picture', async () => {
  const user = await newUser();
  const turned = [[{ text: 'sideways tables are common in theses.', x: 100, y: 100, angle: 90 }]];
  const edit = (document) => document.getPage(0).setRotation(degrees(90));
  const { id } = await user.importFile('Turned.pdf', await pdf(turned, { edit }));
  const page = await user.visit(`/m/${id}`);
  const [text, sheet] = [
    await page.getByText('sideways').boundingBox(),
    await page.locator('canvas').first().boundingBox(),
  ];
  const scale = sheet.width / 842;
  expect((text.x - sheet.x) / scale).toBeCloseTo(100, -1);
  expect((text.y + text.height - sheet.y) / scale).toBeCloseTo(100, -1);
  expect(text.width).toBeGreaterThan(10 * text.height);
});

test('a selection in an article is copied with its citation, or highlighted by a key and edited by a click', async () => {
  const user = await newUser();
  const { id } = await user.importFile(
    'Sleep.md',
    '# Sleep\n\nIt has stages.\n\n## Dreams\n\nMost dreams come late in the night.',
  );
  const page = await user.visit(`/m/${id}`, { permissions: ['clipboard-read'] });
  await dragOver(page, 'dreams come late');
  await button(page, 'Cite').click();
  await page.getByText('Copied with its citation').waitFor();
  const [quote, label, link] = (await page.evaluate(() => navigator.clipboard.readText())).split('\n');
  expect([quote, label]).toEqual(['“dreams come late”', '— Sleep, Dreams']);
  await page.goto(link);
  expect(await page.locator('[data-cited]').textContent()).toBe('dreams come late');

  await dragOver(page, 'has stages');
  await page.keyboard.press('h');
  await page.locator('mark[data-item]').click();
  await page.getByRole('dialog').getByText('Idea').click();
  await page.getByRole('textbox', { name: 'Text' }).fill('Draw them');
  await page.keyboard.press('Control+Enter');
  await eventually(() => itemsOf(user)).toMatchObject([{ type: 'idea', text: 'Draw them', highlight: 'has stages' }]);
});

test('items are listed by type, ticked off, deleted with undo, and open at their passage', async () => {
  const user = await newUser();
  const { id: memoryId } = await user.importFile('Plan.txt', 'Read chapter four before Friday.');
  await user.api('POST /items', { memoryId, type: 'idea', text: 'Form a group' });
  await user.api('POST /items', { memoryId, type: 'action', text: 'Borrow it', page: 1, span: { start: 5, end: 17 } });
  const page = await user.visit('/items');
  await page.getByText('Form a group').waitFor();
  await page.getByText('Actions').click();
  await page.getByText('Form a group').waitFor({ state: 'detached' });
  await page.getByLabel('Done: Borrow it').click();
  await eventually(async () => (await itemsOf(user))[0].done).toBe(true);

  await button(page, 'Delete').click();
  await page.getByText('No items here').waitFor();
  await button(page, 'Undo').click();
  await page.getByRole('checkbox', { name: 'Done: Borrow it', checked: true }).waitFor();
  await page.getByRole('link', { name: /^Plan/ }).click();
  expect(await page.locator('[data-cited]').textContent()).toBe('chapter four');
});
