import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { batches } from '../../../src/platform/database/database.js';
import { lockedPdf, pdf, prose, srt, webPage } from '../../support/documents.js';
import { startSite } from '../../support/site.js';
import { startYoutube } from '../../support/youtube.js';
import { button, chooseFiles, eventually } from '../gestures.js';
import { startWeb } from './visit.js';

const article = (title) => (_, response) =>
  response.setHeader('content-type', 'text/html').end(webPage(`<p>${title}. ${prose(12)}</p>`, { title }));
const site = await startSite({ '/tides': article('Tides'), '/winds': article('Winds') });
const youtube = await startYoutube({ silentvideo: { title: 'A silent lecture' } });
const { app, newUser } = await startWeb({ LEMBRA_ALLOW_PRIVATE_HOSTS: '127.0.0.1', LEMBRA_YOUTUBE_URL: youtube.url });

const readable = (page) => page.locator('main a[href^="/m/"]').allTextContents();
const row = (page, text) => page.getByRole('listitem').filter({ hasText: text });

async function pick(page, title, entry) {
  await button(page, `Actions for ${title}`).click();
  await page.getByRole('menuitem', { name: entry }).click();
}

async function importAs(page, tab, text) {
  await button(page, 'Import').first().click();
  await page.getByRole('tab', { name: tab }).click();
  await page.getByRole('textbox', { name: tab, exact: true }).fill(text);
  await page.keyboard.press('Escape');
  await button(page.getByRole('dialog'), 'Import').click();
}

test('an empty library shows the three steps, then takes files, links and a typed text without a reload', async () => {
  const page = await (await newUser()).visit('/');
  await eventually(() => page.getByRole('heading', { level: 3 }).allTextContents()).toEqual([
    'Import what you study',
    'Connect an assistant',
    'Ask',
  ]);
  await button(page, 'Import').first().click();
  await chooseFiles(button(page, 'Choose files'), { 'Cells.pdf': await pdf(['cells divide.']), 'Blank.txt': '' });
  await page.getByRole('alert').getByText('Blank.txt: The file is empty.').waitFor();
  await importAs(page, 'Links', `See ${site.url}/tides, and (${site.url}/winds).`);
  await eventually(() => readable(page)).toEqual(['Winds', 'Tides', 'Cells']);
  await importAs(page, 'Text', 'Exam topics\nTides and winds.');
  await eventually(() => readable(page)).toEqual(['Exam topics', 'Winds', 'Tides', 'Cells']);
  await importAs(page, 'Links', `${site.url}/tides?utm_source=mail`);
  await page.getByText('Already in the library: Tides').waitFor();
});

test('a dropped folder becomes a collection in the order of its files, and so does a bookmarks file', async () => {
  const folder = join(app.folder, 'Biology');
  for (const name of ['week 10.txt', 'week 2.txt', 'zoo/otters.txt', '.DS_Store', '.git/config']) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `Notes kept in ${name}.`);
  }
  const page = await (await newUser()).visit('/');
  await page.getByText('Three steps').waitFor();
  const input = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await input.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 500,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await page.getByLabel('Collection', { exact: true }).selectOption('Biology');
  await eventually(() => readable(page)).toEqual(['week 2', 'week 10', 'otters']);

  await page.getByRole('link', { name: 'Library' }).click();
  await button(page, 'Import').click();
  const bookmarks = `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="${site.url}/tides">a</A><DT><A HREF="${site.url}/winds">b</A></DL>`;
  await chooseFiles(button(page, 'Choose files'), { 'Weather.html': bookmarks });
  await page.getByLabel('Collection', { exact: true }).selectOption('Weather');
  await eventually(() => readable(page)).toEqual(['Tides', 'Winds']);
});

test('a failure says why, and is mended by a retry, a password or a caption file', async () => {
  const user = await newUser();
  await user.importLink(`${site.url}/late`);
  await user.importLink('https://youtu.be/silentvideo');
  await user.importFile('Locked.pdf', lockedPdf('the secret syllabus', 'sesame'));
  const page = await user.visit('/');

  site.routes['/late'] = article('Late');
  await button(row(page, 'There is no page at this link.'), 'Try again').click();
  await chooseFiles(button(row(page, 'This video has no captions.'), 'Send captions'), {
    'Lecture.srt': srt([[1, 'Good morning.']]),
  });
  for (const [says, password] of [
    ['This PDF is locked.', 'barley'],
    ['That password does not open this PDF.', 'sesame'],
  ]) {
    await button(row(page, says), 'Enter the password').click();
    await page.getByLabel('Password', { exact: true }).fill(password);
    await page.keyboard.press('Enter');
  }
  await eventually(() => readable(page)).toEqual(['Locked', expect.stringMatching(/lecture/i), 'Late']);
});

test('a memory is renamed, renumbered, downloaded and replaced from its menu', async () => {
  const user = await newUser();
  const original = await pdf(['preface.', 'contents.', 'the heart has four chambers.']);
  const { id } = await user.importFile('Draft.pdf', original);
  const page = await user.visit('/');

  await pick(page, 'Draft', 'Rename');
  await page.getByRole('textbox', { name: 'Title' }).fill('Anatomy');
  await page.keyboard.press('Enter');
  await pick(page, 'Anatomy', 'Correct the page numbers');
  await page.getByLabel('Page of the file').fill('3');
  await page.getByLabel('Number printed on it').fill('41');
  await page.route(`**/memories/${id}`, (route) => route.abort(), { times: 1 });
  await button(page, 'Save').click();
  await page.getByText('Lembra cannot be reached').waitFor();
  await button(page, 'Save').click();
  await eventually(async () => (await app.search(user.token, 'chambers'))[0].citacao.rotulo).toBe('Anatomy, p. 41');

  const download = page.waitForEvent('download');
  await pick(page, 'Anatomy', 'Download the original');
  expect(readFileSync(await (await download).path())).toEqual(original);

  await button(page, 'Actions for Anatomy').click();
  await chooseFiles(page.getByRole('menuitem', { name: 'Replace' }), {
    'Second.pdf': await pdf(['a shorter edition.']),
  });
  await row(page, 'Anatomy').getByText('PDF · 1 page ·').waitFor();
  expect((await user.api(`GET /memories/${id}`)).body.revision).toBe(2);
});

test('selected memories join a collection or go to the bin, from which they come back or are deleted', async () => {
  const user = await newUser();
  for (const name of ['One', 'Two', 'Three']) await user.importFile(`${name}.txt`, `Text of ${name}.`);
  const page = await user.visit('/');
  for (const name of ['One', 'Two']) await page.getByLabel(`Select ${name}`).check();
  await button(page, 'Collections').click();
  await page.getByLabel('New collection').fill('Pair');
  await page.keyboard.press('Enter');
  await eventually(async () => (await user.api('GET /collections')).body.collections).toMatchObject([
    { name: 'Pair', memories: 2 },
  ]);

  await button(page, 'Move to the bin').click();
  await eventually(() => readable(page)).toEqual(['Three']);
  await button(page, 'Undo').click();
  await eventually(() => readable(page)).toEqual(['Three', 'Two', 'One']);

  await button(page, 'Actions for One').waitFor();
  await page.getByLabel('Select One').check();
  await button(page, 'Select all').click();
  await page.getByText('3 selected').waitFor();
  await button(page, 'Move to the bin').click();
  await page.getByText('Three steps').waitFor();
  await pick(page, 'Library', 'Bin');
  await button(row(page, 'Two'), 'Restore').click();
  await row(page, 'Two').waitFor({ state: 'detached' });
  await button(page, 'Empty the bin').click();
  await button(page.getByRole('dialog'), 'Delete for good').click();
  await page.getByText('The bin is empty').waitFor();
  expect((await user.api('GET /memories')).body.memories).toMatchObject([{ title: 'Two' }]);
});

test('when only some of the selected memories reach the bin, those can be brought back', async () => {
  const user = await newUser();
  const { id } = await user.importFile('One.txt', 'Text of One.');
  for (const name of ['Two', 'Three']) await user.importFile(`${name}.txt`, `Text of ${name}.`);
  const page = await user.visit('/');
  await page.route(`**/memories/${id}`, (route) => route.abort());
  for (const name of ['One', 'Two', 'Three']) await page.getByLabel(`Select ${name}`).check();
  await button(page, 'Move to the bin').click();
  for (const text of ['Lembra cannot be reached', '2 memories moved to the bin']) await page.getByText(text).waitFor();
  await eventually(() => readable(page)).toEqual(['One']);
  await button(page, 'Undo').click();
  await eventually(() => readable(page)).toEqual(['Three', 'Two', 'One']);
});

test('of 10,000 memories only those in view are in the page, and the way back keeps the place', async () => {
  const user = await newUser();
  const rows = Array.from({ length: 10_000 }, (_, n) => ({
    ...{
      id: `many${n}`,
      owner_id: user.id,
      title: `Lecture ${n}`,
      title_folded: `lecture ${n}`,
      origin: 'lecture.txt',
    },
    ...{ source: 'text', status: 'ready', revision: 1, page_count: 1, created_at: 10_000 - n },
  }));
  for (const batch of batches(rows, 500))
    await app.services.db
      .insertInto('memories')
      .values(batch as any)
      .execute();
  const file = {
    number: 1,
    file_hash: '',
    file_name: '',
    media_type: 'text/plain',
    text_hash: '',
    page_count: 1,
    created_at: 0,
  };
  await app.services.db
    .insertInto('revisions')
    .values(rows.slice(0, 2000).map(({ id }) => ({ memory_id: id, ...file })))
    .execute();
  const page = await user.visit('/');
  await page.getByText('10,000 memories').waitFor();
  await eventually(async () => {
    await page.evaluate(() => {
      scrollBy(0, 5000);
      return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    });
    return Number((await readable(page))[0]?.split(' ')[1]);
  }).toBeGreaterThan(300);
  expect(await page.getByRole('listitem').count()).toBeLessThan(40);

  const opened = page.getByRole('link', { name: (await readable(page))[10], exact: true });
  await opened.scrollIntoViewIfNeeded();
  const { y } = await opened.boundingBox();
  await opened.click();
  await button(page, 'Back').click();
  await eventually(async () => Math.abs((await opened.boundingBox()).y - y)).toBeLessThan(70);

  await page.getByLabel('Filter by title').fill('9876');
  await eventually(() => readable(page)).toEqual(['Lecture 9876']);
});
