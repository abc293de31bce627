import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { ankiPackage, PNG } from '../../cards/files/packages.js';
import { startApp } from '../../support/app.js';
import { startBrowser } from '../../support/browser.js';
import { button, chooseFiles, press, sees } from '../gestures.js';
import { newStudent } from './student.js';

const app = await startApp();
const browser = startBrowser(app);

/** A fifth of a second of silence, as 8-bit WAV at 8 kHz. */
const SILENCE = Buffer.concat([
  Buffer.from('524946466406000057415645666d74201000000001000100401f0000401f0000010008006461746140060000', 'hex'),
  Buffer.alloc(1600, 128),
]);

const choose = (page, name, content) => chooseFiles(button(page, 'Choose a file'), { [name]: content });

test('an Anki package reports what it lost, adds nothing twice, and its image shows and its sound plays', async () => {
  const notes = [
    { fields: ['Organ? <img src="heart.png">', 'heart [sound:heart.wav]'] },
    { fields: ['Bone? <img src="femur.png">', 'femur'] },
  ];
  const deck = ankiPackage(notes, { media: { 'heart.png': PNG, 'heart.wav': SILENCE } });
  const page = await (await newStudent(app, browser)).open('/cards');
  await press(page, 'Import cards');
  await choose(page, 'body.apkg', deck.slice(0, 500));
  await page
    .getByRole('alert')
    .getByText(/^body.apkg: .*damaged/)
    .waitFor();
  await choose(page, 'body.apkg', deck);
  for (const text of ['2 cards imported', 'Images or sounds that the file lacks', 'femur.png']) await sees(page, text);
  await press(page, 'Import another');
  await choose(page, 'body.apkg', deck);
  await page.getByText('2 cards were here already.').waitFor();
  await press(page, 'Done');

  await press(page, 'Review', 'link');
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>('article img')?.naturalWidth === 1);
  expect(await page.locator('audio').evaluateAll((all) => all.some(({ played }) => played.length))).toBe(false);
  await press(page, 'Show the answer');
  await page.waitForFunction(() => document.querySelector('audio')?.ended);
});

test('a spreadsheet is imported, and one deck of it exported', async () => {
  const student = await newStudent(app, browser);
  await student.call('POST /decks', { name: 'Animals', tags: ['animal'] });
  const page = await student.open('/cards/decks');
  await press(page, 'Import and export');
  await press(page, 'Import cards', 'menuitem');
  await choose(page, 'words.csv', 'front;back;tags\ncão;dog;animal\npão;bread;food\n');
  await press(page, 'Done');
  await sees(page, '1 card · 1 new');
  await press(page, 'Actions for Animals');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Spreadsheet (.csv)', 'menuitem')]);
  const exported = await readFile(await download.path(), 'utf8');
  expect([exported.includes('cão'), exported.includes('pão')]).toEqual([true, false]);
});
