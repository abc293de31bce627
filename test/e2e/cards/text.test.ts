import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { startBrowser } from '../../support/browser.js';
import { press, sees } from '../gestures.js';
import { newStudent } from './student.js';

const app = await startApp({}, { worker: false });
const browser = startBrowser(app);

async function shown(frontText, backText) {
  const page = await (await newStudent(app, browser, [{ frontText, backText }])).open('/review');
  await press(page, 'Show the answer');
  return {
    page,
    question: page.getByRole('region', { name: 'Question' }),
    answer: page.getByRole('region', { name: 'Answer' }),
  };
}

test('a card full of markup stays text, and asks nothing of another site', async () => {
  const markup = '<script>document.title = "ran"</script><img src=x onerror="alert(1)"> <b>bold</b>';
  const links = '![Map](https://elsewhere.test/map.png) ![](/api/v1/account) [run](javascript:alert(1))';
  const commands = String.raw`$\href{javascript:alert(1)}{x} \includegraphics{https://elsewhere.test/a.png} \text{<i style="a">}$`;
  const { page, question, answer } = await shown(markup, `${links}\n\n${commands}`);
  await answer.locator('.katex').waitFor();
  expect(await question.textContent()).toBe(markup);
  expect(await page.getByRole('article').locator('script, img, b, i').count()).toBe(0);
  expect(await answer.locator('a').evaluateAll((all) => all.map((each) => each.getAttribute('href')))).toEqual([
    'https://elsewhere.test/map.png',
    '/api/v1/account',
  ]);
  await press(page, 'Cards', 'link');
  await page.getByRole('button', { name: markup, exact: true }).waitFor();
});

test('formulas are typeset in bundled fonts, beside prices that stay prices', async () => {
  const { page, question, answer } = await shown('R$ 10 e R$ 20\nsomam $x^2$?', String.raw`$$\vec{v} = \frac{a}{b}$$`);
  await Promise.all([question.locator('.katex').waitFor(), answer.locator('.katex-display').waitFor()]);
  expect(await question.innerText()).toMatch(/^R\$ 10 e R\$ 20\nsomam/);
  expect(await question.locator('annotation').allTextContents()).toEqual(['x^2']);
  const [above, below] = await Promise.all(
    ['a', 'b'].map((letter) => answer.locator('.katex-html').getByText(letter).boundingBox()),
  );
  expect(below.y - above.y).toBeGreaterThan(above.height / 2);
  await page.waitForFunction(() =>
    [...document.fonts].some(({ family, status }) => family.includes('KaTeX') && status === 'loaded'),
  );
});

test('a card nested too deeply to typeset is shown as typed, and the review goes on', async () => {
  const { page, question } = await shown(`${'>'.repeat(9000)} deep`, `$${'{'.repeat(9000)}x${'}'.repeat(9000)}$`);
  expect(await question.textContent()).toContain('deep');
  await page.keyboard.press('4');
  await sees(page, 'All done for now');
});

test('LaTeX and the charts are loaded only where they are shown', async () => {
  const page = await (await newStudent(app, browser, [{ frontText: 'R$ 5', days: 9 }])).open('/cards');
  const heavy = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name }) => /\/(Formula|charts)-.*\.js$/.exec(name)?.[1] ?? []),
    );
  await sees(page, 'R$ 5');
  expect(await heavy()).toEqual([]);
  await press(page, 'Progress', 'link');
  await sees(page, 'Calendar');
  expect(await heavy()).toEqual(['charts']);
});
