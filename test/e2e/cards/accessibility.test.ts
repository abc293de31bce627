import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { accessibilityFaults, PHONE, startBrowser } from '../../support/browser.js';
import { newStudent, numbered } from './student.js';

const app = await startApp();
const browser = startBrowser(app);
const student = await newStudent(
  app,
  browser,
  numbered(6, (at) => ({ days: 20 * at, tags: ['old'], suspended: at === 1 })),
);
const memory = await student.importFile('Cells.txt', 'Mitochondria make most of the ATP of a cell.');
const long = 'unbroken'.repeat(30);
await student.call('POST /cards', {
  frontText: `What makes **ATP**? ${long}`,
  backText: `- [x] [Mitochondria](https://example.test)\n\n| a | b |\n|-|-|\n| \`1\` | ${long} |\n\n$$${'x^2 + '.repeat(40)}1$$`,
  tags: ['cells', long],
  sourceRef: `${memory.id}.1.1.0.12`,
});
await student.call('POST /decks', { name: long, tags: ['cells'] });
await student.sql("DELETE FROM cards WHERE front_text = 'Question 1'");

/** Each path, then in turn what to wait for and check, or to click. */
const VISITS = [
  ['/cards', 'main li .katex', { click: 'main li input' }, { click: 'main li button' }, '[role=dialog] figure'],
  ['/cards/decks', 'a[href^="/review?deck"]'],
  ['/cards/bin', 'main li'],
  ['/cards/settings', 'main [role=status] p'],
  ['/review?tag=cells', 'article', { click: '[aria-keyshortcuts=Space]' }, 'article .katex'],
  ['/progress', '.recharts-line'],
] as const;

test.for([
  ['on a desktop, light, in English', {}],
  ['on a phone, dark, in Portuguese', { ...PHONE, colorScheme: 'dark', locale: 'pt-BR' }],
])('the card pages have no serious fault and fit the window %s', async ([, options]) => {
  const page = await student.open('about:blank', options);
  for (const [path, ...steps] of VISITS) {
    await page.goto(path);
    for (const step of steps) {
      if (typeof step !== 'string') {
        await page.locator(step.click).first().click();
        continue;
      }
      await page.locator(step).first().waitFor({ state: 'attached' });
      expect.soft(await accessibilityFaults(page), step).toEqual([]);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      expect.soft(width, step).toBeLessThanOrEqual(page.viewportSize().width);
    }
  }
});
