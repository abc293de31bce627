import { PDFName, PDFString } from 'pdf-lib';
import { expect, test } from 'vitest';
import { PHONE } from '../../support/browser.js';
import { docx, epub, lockedPdf, pdf, pptx, prose, scan, slideShape, srt, webPage } from '../../support/documents.js';
import { givePassword, typePassword } from '../../support/session.js';
import { button, eventually } from '../gestures.js';
import { startWeb } from './visit.js';

const { app, browser, newUser } = await startWeb();

const SOUGHT = 'The axolotl regrows its limbs.';
/** Thirty parts, of which the twenty-fifth has the sought sentence. */
const parts = (make, sentences = 14) =>
  Array.from({ length: 30 }, (_, n) => make(n === 24 ? SOUGHT : prose(sentences, n), `Part ${n + 1}`, n));
const lecture = srt(parts((text, _, n) => [n * 60, text], 6));

async function citationOf(user, query = 'axolotl') {
  const { body } = await app.tool(user.token, 'buscar_memorias', { query }, '/api/public/mcp');
  return body.result.structuredContent.resultados[0];
}

/** The characters that lie under the cited marks and within the reader's view. */
const citedInView = (page) =>
  page.evaluate(() => {
    const view = document.querySelector('main section')?.getBoundingClientRect();
    const marks = [...document.querySelectorAll('mark[data-cited]')].flatMap((mark) => [...mark.getClientRects()]);
    const covers = (box, x, y) => box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const runs = [
      ...(document.querySelector('[data-cited]')?.closest('[data-page]')?.querySelectorAll('[data-start]') ?? []),
    ];
    const marked = runs.flatMap(({ firstChild: text }: any) =>
      text.data.split('').filter((_, at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        const { x, y, width, height } = range.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2] as const;
        return covers(view, ...middle) && marks.some((mark) => covers(mark, ...middle));
      }),
    );
    return marked.join('').replace(/\s/g, '');
  });

const squeezed = (text) => text.replace(/\s/g, '');

const SOURCES = {
  'a PDF': () => ['a.pdf', pdf(parts((text) => text, 1))],
  'a scanned PDF': () => ['a.pdf', pdf(['a cover.', [{ picture: scan([SOUGHT]) }]])],
  'a photo': () => ['a.jpg', scan([SOUGHT])],
  'a web page': () => ['a.html', webPage(parts((text, title) => `<h2>${title}</h2><p>${text}</p>`).join(''))],
  'a video': () => ['a.srt', lecture],
  slides: () => ['a.pptx', pptx(parts((text, title) => ({ shapes: slideShape(title, 'title') + slideShape(text) })))],
  'a Word document': () => [
    'a.docx',
    docx(parts((text, title) => [{ text: title, style: 'Heading1' }, { text }]).flat()),
  ],
  'a book': () => [
    'a.epub',
    epub(
      'Animals',
      parts((text, label) => ({ label, html: `<p>${text}</p>` })),
    ),
  ],
  'a text': () => ['a.md', parts((text, title) => `# ${title}\n\n${text}`).join('\n\n')],
};

test.for(Object.entries(SOURCES))('a citation of %s opens with its excerpt marked and in view', async ([, make]) => {
  const user = await newUser();
  const [name, content] = make();
  await user.importFile(name, await content);
  const { citacao, trecho } = await citationOf(user);
  expect(trecho).toContain('axolotl');
  const page = await user.visit(citacao.link, { viewport: { width: 1280, height: 900 } });
  await eventually(() => citedInView(page)).toBe(squeezed(trecho));
});

test('a citation leads through sign-in and back to its passage, on a phone', async () => {
  const user = await newUser();
  await user.importFile('a.pdf', await pdf(parts((text) => text, 1)));
  const { link } = (await citationOf(user)).citacao;
  await givePassword(app, user);
  const page = await browser.open(link, PHONE);
  await typePassword(page, user.email);
  await eventually(() => citedInView(page)).toBe(squeezed(SOUGHT));
});

test('a page deep in a 1,000-page book opens without the file being fetched whole', async () => {
  const user = await newUser();
  const pages = Array.from({ length: 1000 }, (_, n) => (n === 876 ? SOUGHT : prose(1, n)));
  // Stands for the pictures of other pages.
  const edit = (document) => void document.context.register(document.context.stream(new Uint8Array(20_000_000)));
  await user.importFile('Book.pdf', await pdf(pages, { edit }));
  const page = await user.visit('about:blank');
  let fetched = 0;
  page.on('response', (reply) => {
    if (reply.status() === 206) fetched += Number(reply.headers()['content-length']);
  });
  await page.goto((await citationOf(user)).citacao.link);
  await eventually(() => citedInView(page)).toBe(squeezed(SOUGHT));
  expect(await page.getByRole('textbox', { name: 'Page' }).inputValue()).toBe('877');
  expect(await page.locator('[data-page]').count()).toBeLessThan(6);
  expect(fetched).toBeGreaterThan(0);
  expect(fetched).toBeLessThan(2_000_000);

  await page.getByRole('textbox', { name: 'Page' }).fill('12');
  await page.keyboard.press('Enter');
  await page.locator('[data-page="12"] canvas').waitFor();
});

test('YouTube is asked for nothing until play is pressed, and then starts at the cited second', async () => {
  const user = await newUser();
  await user.importFile('a.srt', lecture, { url: 'https://youtu.be/abcdefghijk' });
  const { citacao } = await citationOf(user);
  const page = await user.visit(citacao.link);
  await page.locator('[data-cited]').first().waitFor();
  expect(await page.locator('iframe').count()).toBe(0);

  await page.route('https://www.youtube-nocookie.com/**', (route) => route.fulfill({ body: 'A player' }));
  const asked = page.waitForRequest(/youtube-nocookie/);
  await page
    .getByRole('button', { name: /^Play from/ })
    .first()
    .click();
  expect((await asked).url()).toMatch(new RegExp(`/embed/abcdefghijk\\?.*start=${citacao.segundos}$`));
  expect(citacao.segundos).toBeGreaterThan(20 * 60);
});

test('a locked PDF asks for its password, and shows its stored text without one', async () => {
  const user = await newUser();
  await user.importFile('Locked.pdf', lockedPdf(SOUGHT, 'sesame'), { password: 'sesame' });
  const page = await user.visit((await citationOf(user)).citacao.link);
  await button(page, 'Cancel').click();
  await eventually(() => citedInView(page)).toBe(squeezed(SOUGHT));

  await button(page, 'Actions for Locked').click();
  await page.getByRole('menuitem', { name: 'Show the original pages' }).click();
  for (const [says, password] of [
    ['This PDF is locked', 'barley'],
    ['That password does not open', 'sesame'],
  ]) {
    await page.getByText(says).waitFor();
    await page.getByLabel('Password', { exact: true }).fill(password);
    await page.keyboard.press('Enter');
  }
  await page.locator('canvas').first().waitFor();
  await eventually(() => citedInView(page)).toBe(squeezed(SOUGHT));

  for (const name of ['Show as text', 'Show the original pages']) {
    await button(page, 'Actions for Locked').click();
    await page.getByRole('menuitem', { name }).click();
  }
  await page.locator('canvas').first().waitFor();
});

test('a citation outlives a new edition, and shows nothing to another account', async () => {
  const user = await newUser();
  const { id } = await user.importFile('Notes.txt', SOUGHT);
  const { link } = (await citationOf(user)).citacao;
  await app.upload(user.key, `PUT /memories/${id}/file`, 'Notes.txt', 'Newts do too.');
  await user.settled(id);
  const page = await user.visit(link);
  await eventually(() => citedInView(page)).toBe(squeezed(SOUGHT));
  await button(page, 'Open the current one').click();
  await page.getByText('Newts do too.').waitFor();

  const stranger = await (await newUser()).visit(link);
  await stranger.getByText('This passage is not in your library').waitFor();
});

test("the contents list a text's headings and a PDF's bookmarks, and the reader reopens where it was left", async () => {
  const user = await newUser();
  function bookmark(document) {
    const { context, catalog } = document;
    const First = context.register(
      context.obj({ Title: PDFString.of('Part 25'), Dest: [document.getPage(24).ref, 'Fit'] }),
    );
    catalog.set(PDFName.of('Outlines'), context.register(context.obj({ First })));
  }
  const text = await user.importFile(...SOURCES['a text']());
  const book = await user.importFile(
    'a.pdf',
    await pdf(
      parts((text) => text, 1),
      { edit: bookmark },
    ),
  );
  for (const { id } of [text, book]) {
    const page = await user.visit(`/m/${id}`);
    const sought = () => page.getByText(SOUGHT).evaluate((run) => Math.abs(run.getBoundingClientRect().y - 300));
    await page.getByRole('tab', { name: 'Contents' }).click();
    await button(page, 'Part 25').click();
    await eventually(sought).toBeLessThan(300);
    await page.reload();
    await eventually(sought).toBeLessThan(300);
  }
});
