import { executablePath, launchChromium } from '../support/chromium.js';
import { pdf, prose } from '../support/documents.js';
import { median, must, percentile, withServer } from './measure.mjs';

const BOOK_PAGES = 1000;
const MEMORIES = 200;
const ROWS = 'main li';

/** A word that is on this page of the book and on no other, nor the start of any other. */
const wordOf = (page) => `zq${[...String(page).padStart(4, '0')].map((digit) => 'bcdfghjklm'[digit]).join('')}x`;

async function fill({ command, file, http, key }, cards) {
  const pages = Array.from({ length: BOOK_PAGES }, (_, at) => `Here is ${wordOf(at + 1)}.\n${prose(1, at)}`);
  const lectures = Array.from({ length: MEMORIES }, (_, at) => file(`Lecture ${at}.txt`, `${at}. ${prose(40, at)}`));
  await command('import', file('Book.pdf', await pdf(pages)), ...lectures);
  let count = 0;
  const row = () => `('What is **term ${++count}**?', '${'An answer. '.repeat(8)}', ('topic${count % 20}'))`;
  const statement = () => `INSERT INTO cards (front_text, back_text, tags) VALUES ${Array.from({ length: 100 }, row)}`;
  while (count < cards) {
    const sql = Array.from({ length: 10 }, statement).join('; ');
    await must(http('/v1/agent/sql/execute', { token: key, json: { sql } }));
  }
}

/** Claims the first account, by the link that the server printed. */
async function signIn({ output, url }, browser) {
  const [, token] = /\/claim#([\w-]+)/.exec(output.stdout + output.stderr);
  const { request } = await browser.newContext();
  const data = { token, email: 'student@example.test', password: 'a password for the benchmark' };
  await request.post(`${url}/api/auth/redeem-link`, { data, failOnStatusCode: true });
  return request.storageState();
}

/** In the page: `taken` is the ms from the next key, or else from the navigation, to the first frame with that element. */
function watchFor([selector, text = '']) {
  let start = 0;
  for (const name of ['keydown', 'input']) {
    addEventListener(name, ({ timeStamp }) => (start ||= timeStamp), { capture: true, once: true });
  }
  const shown = (each) => each.checkVisibility() && each.textContent.includes(text);
  const taken = new Promise((resolve, reject) => {
    (function look() {
      if ([...document.querySelectorAll(selector)].some(shown)) resolve(performance.now() - start);
      else requestAnimationFrame(look);
    })();
    setTimeout(reject, 60_000, new Error(`No ${selector} appeared.`));
  });
  return { taken };
}

/** The watch is in place before `act`, or it would miss the key. */
async function after(page, act, ...sought) {
  const watch = await page.evaluateHandle(watchFor, sought);
  await act();
  return watch.evaluate(({ taken }) => taken);
}

async function opening(page, path, ...sought) {
  await page.goto(path, { waitUntil: 'commit' });
  return after(page, () => {}, ...sought);
}

/** In the page: the length of each frame while it scrolls by half a row at a time. */
async function scrollFrames() {
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < 400; last += frames.at(-1)) {
    scrollBy(0, 34);
    frames.push((await new Promise(requestAnimationFrame)) - last);
  }
  return frames;
}

async function measure(newPage, cards) {
  const rows = [];
  async function add(work, rounds, round) {
    const taken = [];
    for (let at = 1; at <= rounds; at++) taken.push(await round(at));
    rows.push({ work, ours: median(taken), unit: 'ms' });
  }
  await add(`first page, nothing cached, ${MEMORIES} memories`, 5, async () => {
    const fresh = await newPage();
    return opening(fresh, '/', ROWS).finally(() => fresh.context().close());
  });
  const page = await newPage();
  await opening(page, '/', ROWS);
  await add('first page, scripts cached', 5, () => opening(page, '/', ROWS));

  const type = (text) => () => page.getByRole('searchbox').fill(text);
  await opening(page, '/search', '[type=search]');
  await add('search as you type, last key to marked results', 11, (at) =>
    after(page, type(wordOf(at * 80).slice(0, -1)), 'mark', wordOf(at * 80)),
  );
  const citation = await page.locator('main a').first().getAttribute('href');
  await add(`a citation's link to its highlight, in a PDF of ${BOOK_PAGES} pages`, 5, () =>
    opening(page, citation, '[data-ready] [data-cited]'),
  );

  const among = `${cards.toLocaleString('en')} cards`;
  await opening(page, '/review', 'article');
  await add(`a rating to the next question, ${among}`, 21, async (at) => {
    await after(page, () => page.keyboard.press('Space'), '[data-rating]');
    return after(page, () => page.keyboard.press('4'), 'article', `term ${at + 1}?`);
  });
  await add(`opening the list of ${among}`, 5, () => opening(page, '/cards', ROWS));
  const frames = await page.evaluate(scrollFrames);
  rows.push({ work: 'a frame while scrolling it, 95th percentile', ours: percentile(frames, 0.95), unit: 'ms' });
  await add('searching it, last key to results', 5, (at) =>
    after(page, type(`term ${at}777*`), ROWS, `term ${at}777?`),
  );
  return rows;
}

/** What a person waits for in Chromium, by the page's own clock. A search includes the pause that ends typing. */
export async function web({ profile, large }) {
  if (!executablePath) throw new Error('No Chromium: put one on PATH, or name it in LEMBRA_TEST_CHROMIUM.');
  const cards = large ? 100_000 : 10_000;
  return withServer(profile, async (app) => {
    const browser = await launchChromium();
    try {
      const options = { baseURL: app.url, locale: 'en-US', storageState: await signIn(app, browser) };
      await fill(app, cards);
      return await measure(async () => (await browser.newContext(options)).newPage(), cards);
    } finally {
      await browser.close();
    }
  });
}
