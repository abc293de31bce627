import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { accessibilityFaults, startBrowser } from '../../support/browser.js';
import { press, sees } from '../gestures.js';
import { DAY, newStudent, numbered } from './student.js';

const app = await startApp();
const browser = startBrowser(app);
const student = await newStudent(
  app,
  browser,
  numbered(150, (at) => ({ days: 10 + 2 * at, tags: ['biology'] })),
);
const deck = await student.call('POST /decks', { name: 'Biology', tags: ['biology'] });
const inDays = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);
const percent = (share, maximumFractionDigits = 0) =>
  share.toLocaleString('en', { style: 'percent', maximumFractionDigits });
const figure = (page, label) => page.locator('dl', { hasText: label }).locator('dd').first().textContent();

test('progress shows the retention and the load of the history', async () => {
  const { retention, load, days } = await student.call('GET /progress?timeZone=UTC');
  const page = await student.open('/progress');
  expect(await figure(page, 'Last 365 days')).toBe(percent(retention[2].rate));
  expect(await figure(page, 'Due today')).toBe(String(load[0].due));
  await page.getByRole('img', { name: `on ${days.length} days in the last year` }).waitFor();
});

test('an exam date shows its gain and cost before it is set, and can be removed', async () => {
  const stored = async () => (await student.call(`GET /decks/${deck.id}/exam?timeZone=UTC`)).exam;
  const page = await student.open('/cards/decks');
  const open = () => press(page, 'Actions for Biology').then(() => press(page, 'Exam date', 'menuitem'));
  await open();
  await page.locator('input[type=date]').fill(inDays(-3));
  await sees(page, 'Choose a day from tomorrow to two years ahead.');
  await page.locator('input[type=date]').fill(inDays(20));
  const { exam } = await student.call(`GET /decks/${deck.id}/exam?timeZone=UTC&date=${inDays(20)}`);
  expect(await figure(page, 'With plan')).toBe(percent(exam.recall.withPlan, 1));
  await page.getByText(/^The plan costs \d+ extra reviews/).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await stored()).toBeNull();

  await press(page, 'Plan for this date');
  await page.getByText(/^Exam on/).waitFor();
  expect((await stored()).date).toBe(inDays(20));
  await open();
  await press(page, 'Remove the date');
  await page.getByText(/^Exam on/).waitFor({ state: 'detached' });
  expect(await stored()).toBeNull();
});

test('a fit says by how much it predicts better, and can be given up', async () => {
  const page = await student.open('/cards/settings');
  await press(page, 'Fit to my history');
  const said = await page.getByText(/^Last fit/).textContent({ timeout: 90_000 });
  expect(said).toContain(
    `predicts ${percent((await student.call('GET /fit')).report.comparison.improvement, 1)} better`,
  );
  await press(page, 'Go back to the standard');
  await sees(page, 'This workspace uses the standard parameters.');
});
