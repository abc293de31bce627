import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { startBrowser } from '../../support/browser.js';
import { press, sees } from '../gestures.js';
import { newStudent, numbered } from './student.js';

const app = await startApp({}, { worker: false });
const browser = startBrowser(app);
const count = async (student, where) => (await student.sql(`SELECT COUNT(*) FROM cards WHERE ${where}`))[0].count;
const tick = (page, number, options?) =>
  page.getByRole('checkbox', { name: `Select Question ${number}`, exact: true }).click(options);

test('cards are written one after another, found, edited, and deleted with undo', async () => {
  const student = await newStudent(app, browser);
  const page = await student.open('/cards');
  await press(page, 'New card');
  await page.getByLabel('Front').fill('Capital do **Pará**?');
  await page.getByLabel('Back').fill('Belém');
  await page.getByRole('combobox', { name: 'Tags' }).fill('geo');
  await page.getByRole('region', { name: 'Preview' }).locator('strong').getByText('Pará').waitFor();
  await press(page, 'Add and write another');
  await page.getByText('Markdown works').waitFor();
  await page.keyboard.type('Capital do Acre?');
  await page.keyboard.press('Escape');
  await press(page, 'Add card');
  await sees(page, '2 cards');
  expect(await count(student, "tags = ('geo')")).toBe(2);

  await page.getByRole('searchbox').fill('belem');
  await sees(page, '1 card');
  await press(page, 'Capital do Pará?');
  await page.getByLabel('Back').fill('Belém do Pará');
  await press(page, 'Save');
  await page.getByRole('button', { name: /^Actions for/ }).click();
  await press(page, 'Delete', 'menuitem');
  await sees(page, 'No card matches');
  await press(page, 'Undo');
  await sees(page, 'Belém do Pará');
  expect(await count(student, "back_text = 'Belém do Pará'")).toBe(1);
});

test('tags change in bulk on all that match, loaded or not, and on nothing else', async () => {
  const cards = numbered(900, (at) => ({ tags: [at % 2 ? 'even' : 'odd'] }));
  const student = await newStudent(app, browser, cards);
  const page = await student.open('/cards');
  await tick(page, 899);
  await page.getByLabel('Tag', { exact: true }).selectOption('even');
  await sees(page, '450 cards');
  await tick(page, 900);
  await tick(page, 896, { modifiers: ['Shift'] });
  await sees(page, '3 selected');
  await press(page, 'Suspend');
  await sees(page, '3 cards suspended');
  expect(await count(student, 'suspended = TRUE')).toBe(3);

  await tick(page, 900);
  await press(page, 'Select all');
  await sees(page, '450 selected');
  await press(page, 'Tags');
  await page.getByRole('combobox', { name: 'Add these tags' }).pressSequentially('prova,revisão');
  await page.getByRole('combobox', { name: 'Remove these tags' }).fill('even');
  await press(page, 'Save');
  await sees(page, 'Tags changed on 450 cards');
  expect([await count(student, "tags = ('prova', 'revisão')"), await count(student, "tags = ('odd')")]).toEqual([
    450, 450,
  ]);
});

test('saving a card keeps what an assistant changed meanwhile in its other fields', async () => {
  const student = await newStudent(app, browser, numbered(1));
  const page = await student.open('/cards');
  await press(page, 'Question 1');
  await page.getByLabel('Front').fill('Mine');
  await student.sql("UPDATE cards SET back_text = 'Theirs', tags = ('added') WHERE reps = 0");
  await press(page, 'Save');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await student.sql('SELECT front_text, back_text, tags FROM cards')).toEqual([
    { front_text: 'Mine', back_text: 'Theirs', tags: ['added'] },
  ]);
});

test('a card that leaves the list is no longer selected, and one that is only not loaded still is', async () => {
  const student = await newStudent(app, browser, numbered(150));
  const page = await student.open('/cards');
  await tick(page, 150);
  await press(page, 'Select all');
  await sees(page, '150 selected');
  await press(page, 'Actions for Question 150');
  await press(page, 'Delete', 'menuitem');
  await sees(page, '149 selected');
  await press(page, 'Undo');
  await sees(page, 'Question 150');
  await sees(page, '149 selected');

  await student.sql("DELETE FROM cards WHERE front_text IN ('Question 1', 'Question 2')");
  await page.goto('/cards/bin');
  await tick(page, 1);
  await tick(page, 2);
  await page.getByRole('listitem').filter({ hasText: 'Question 2' }).getByRole('button', { name: 'Restore' }).click();
  await sees(page, '1 selected');
});

test('a long list scrolls to its end with few rows on the page', async () => {
  const page = await (await newStudent(app, browser, numbered(350))).open('/cards');
  await sees(page, '350 cards');
  await expect
    .poll(() => page.keyboard.press('End').then(() => page.getByText('Question 1', { exact: true }).count()), {
      timeout: 30_000,
      interval: 300,
    })
    .toBe(1);
  expect(await page.getByRole('listitem').count()).toBeLessThan(40);
});

test('a list whose next part does not load says so, and goes on when asked', async () => {
  const page = await (await newStudent(app, browser, numbered(101))).open('/cards');
  await page.route(/cursor=/, (route) => route.abort());
  await sees(page, '101 cards');
  await page.keyboard.press('End');
  await page.getByText('Lembra cannot be reached').waitFor();
  await page.unrouteAll();
  await press(page, 'Try again');
  await sees(page, 'Question 1');
});

test('the bin restores what an assistant deleted, with its schedule', async () => {
  const student = await newStudent(
    app,
    browser,
    numbered(3, () => ({ days: 30 })),
  );
  const schedules = () => student.sql('SELECT front_text, due_at, reps FROM cards');
  const before = await schedules();
  await student.sql('DELETE FROM cards WHERE reps > 0');
  const page = await student.open('/cards/bin');
  await page.getByRole('listitem').filter({ hasText: 'Question 2' }).getByRole('button', { name: 'Restore' }).click();
  await sees(page, '1 card restored');
  await tick(page, 3);
  await page.getByRole('button', { name: 'Restore' }).first().click();
  await page.getByText('Question 3').waitFor({ state: 'detached' });
  await press(page, 'Empty the bin');
  await press(page.getByRole('dialog'), 'Empty the bin');
  await sees(page, 'The bin is empty');
  expect(await schedules()).toEqual(before.slice(0, 2));
});

test('a workspace has its own cards and decks, stays chosen, and gives way when deleted', async () => {
  const student = await newStudent(app, browser, numbered(2));
  const page = await student.open('/cards/decks');
  await press(page, 'Workspace: Personal');
  await press(page, 'New workspace', 'menuitem');
  await page.getByLabel('Name').fill('Law');
  await press(page, 'Create');
  await sees(page, '0 cards');
  await press(page, 'New deck');
  await page.getByLabel('Name').fill('Torts');
  await press(page, 'Create');
  await sees(page, 'Torts');
  expect((await student.call('GET /decks')).decks).toEqual([]);

  await page.goto('/cards/settings');
  await press(page, 'Delete the workspace');
  await press(page.getByRole('dialog', { name: 'Delete “Law”?' }), 'Delete');
  await page.getByRole('button', { name: 'Workspace: Personal' }).waitFor();
});
