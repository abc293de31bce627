import axe from 'axe-core';
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest';
import { executablePath, launchChromium } from './chromium.js';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/**
 * One Chromium for all the tests of a file: `const browser = startBrowser(app)` at its top. Without one, they skip.
 * A test fails if its page throws, breaks the content security policy or asks anything of another site.
 */
export function startBrowser(app) {
  let launched;
  beforeEach(({ skip }) => skip(!executablePath, 'No Chromium: put one on PATH, or name it in LEMBRA_TEST_CHROMIUM'));
  afterAll(async () => (await launched)?.close());

  /** A page at `path` in a new profile. `origins` are further test servers; other options are Playwright's. */
  async function open(path, { cookies = [], origins = [], ...options }: any = {}) {
    launched ??= launchChromium();
    const context = await (await launched).newContext({ baseURL: app.url, locale: 'en-US', ...options });
    const faults: string[] = [];
    const allowed = [app.url, ...origins];
    await context.route(
      (url) => !allowed.includes(url.origin),
      (route) => {
        faults.push(`A request to ${route.request().url()}`);
        return route.abort();
      },
    );
    context.on('weberror', (thrown) => faults.push(String(thrown.error().stack)));
    context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    context.setDefaultTimeout(30_000);
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await context.addCookies(cookies.map((cookie) => (cookie.domain ? cookie : { url: app.url, ...cookie })));
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }
  return { open };
}

/** What axe finds serious or critical on the page as it stands, once nothing on it is fading in or out. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  await page.waitForFunction(() =>
    document.getAnimations().every((each) => each.playState !== 'running' || each.effect?.getTiming().iterations !== 1),
  );
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}
