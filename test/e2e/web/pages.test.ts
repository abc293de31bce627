import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { accessibilityFaults, PHONE } from '../../support/browser.js';
import { pdf, srt } from '../../support/documents.js';
import { button, dragOver } from '../gestures.js';
import { startWeb } from './visit.js';

const { newUser } = await startWeb();

const MARKUP = '<img src=/planted onerror=alert(1)><b id=planted>bold</b>';
const user = await newUser();
const text = await user.importFile('a.txt', `Otters hold hands. ${MARKUP}`, { title: MARKUP, collection: MARKUP });
const book = await user.importFile('Book.pdf', await pdf(['otters sleep afloat.', 'they eat urchins.']));
const video = await user.importFile('Talk.srt', srt([[5, 'Otters use tools.']]), {
  url: 'https://youtu.be/abcdefghijk',
});
await user.importFile('Broken.pdf', '%PDF-1.4 and no more');
await user.api(`DELETE /memories/${(await user.importFile('Old.txt', 'Old.', { title: MARKUP })).id}`);
for (const type of ['note', 'idea', 'doubt', 'action']) {
  await user.api('POST /items', { memoryId: text.id, type, text: MARKUP, page: 1, span: { start: 0, end: 6 } });
}

/** Each page, and something that shows once it has loaded. */
const PAGES = {
  '/': 'main li',
  '/bin': 'main li',
  '/search?q=otters': 'mark',
  '/items': 'article',
  [`/m/${text.id}`]: 'mark',
  [`/r/${book.id}.1.1.0.6`]: 'mark',
  [`/r/${video.id}.1.1.0.6`]: 'mark',
};

test('a title, a collection, a text and a note full of markup stay text', async () => {
  const page = await user.visit('/');
  for (const [path, loaded] of Object.entries(PAGES).slice(0, 5)) {
    await page.goto(path);
    await page.locator(loaded).first().waitFor();
    expect(await page.locator('main').innerText()).toContain(MARKUP);
    expect(await page.locator('#planted, img[src*=planted]').count()).toBe(0);
  }
});

test.for([
  ['on a desktop, light, in English', {}],
  ['on a phone, dark, in Portuguese', { ...PHONE, colorScheme: 'dark', locale: 'pt-BR' }],
] as const)('no page has a serious accessibility fault or scrolls sideways %s', async ([, options]) => {
  const page = await user.visit('/', options);
  for (const [path, loaded] of Object.entries(PAGES)) {
    await page.goto(path);
    await page.locator(loaded).first().waitFor();
    expect(await accessibilityFaults(page), path).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(page.viewportSize().width);
  }
});

test('the first steps, the dialogs and the menus have no serious accessibility fault', async () => {
  const page = await (await newUser()).visit('/');
  const reader = await user.visit(`/m/${text.id}`, { colorScheme: 'dark' });
  const steps = [
    [page, () => page.getByText('Three steps').waitFor()],
    [
      page,
      () =>
        button(page, 'Import')
          .first()
          .click()
          .then(() => page.getByRole('dialog').waitFor()),
    ],
    [reader, () => dragOver(reader, 'hold hands')],
    [reader, () => button(reader, 'Note').click()],
    [
      reader,
      () =>
        button(reader, 'Cancel')
          .click()
          .then(() => button(reader, `Actions for ${MARKUP}`).click()),
    ],
    [
      reader,
      () =>
        reader
          .getByRole('menuitem', { name: 'Collections' })
          .click()
          .then(() => reader.getByRole('dialog').waitFor()),
    ],
  ];
  for (const [shown, step] of steps) {
    await step();
    expect(await accessibilityFaults(shown)).toEqual([]);
  }
});

test('the language follows the browser until one is chosen, and a chosen theme is kept', async () => {
  const page = await user.visit('/', { locale: 'pt-PT' });
  await page.getByRole('heading', { name: 'Biblioteca' }).waitFor();
  await page.getByText('O arquivo está danificado').waitFor();
  await page.getByRole('button', { name: /^Tema/ }).click();
  await button(page, 'English').click();
  await page.getByRole('heading', { name: 'Library' }).waitFor();
  expect(await page.locator('html[lang=en][data-mantine-color-scheme=dark]').count()).toBe(1);
});

test('a session that ends sends the page to sign-in, to come back to the same place', async () => {
  const page = await user.visit('/items');
  await page.getByRole('article').first().waitFor();
  await page.context().clearCookies();
  await page.getByText('Ideas').click();
  await page.waitForURL(`/sign-in?next=${encodeURIComponent('/items?type=idea')}`);
});

test('the first page loads under 200 kB of compressed script', async () => {
  const page = await user.visit('about:blank');
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (reply) => /\.m?js$/.test(reply.url()) && scripts.push(reply.body()));
  await page.goto('/', { waitUntil: 'networkidle' });
  await page.getByRole('listitem').first().waitFor();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(200_000);
});
