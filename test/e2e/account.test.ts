import { expect, test } from 'vitest';
import { claimLink } from '../../src/server/auth/routes.js';
import { startApp } from '../support/app.js';
import { accessibilityFaults, startBrowser } from '../support/browser.js';
import { givePassword, PASSWORD, signIn, typePassword } from '../support/session.js';
import { startSmtp } from '../support/smtp.js';
import { press } from './gestures.js';

const smtp = await startSmtp();
const app = await startApp({ LEMBRA_SMTP_URL: smtp.url });
const browser = startBrowser(app);

const inside = (page) => page.getByRole('link', { name: 'Integrations' }).waitFor();
async function choosePassword(page) {
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await inside(page);
}

test('the owner claims the first account, and invites a friend whose link works once', async () => {
  const page = await browser.open(await claimLink(app.services));
  await typePassword(page, 'ana@example.test');
  await page.getByRole('link', { name: 'Account' }).click();
  await page.getByLabel('Their e-mail').fill('bia@example.test');
  await press(page, 'Create invitation');
  const link = await page.getByText('/invite#').textContent();
  expect(await accessibilityFaults(page)).toEqual([]);

  const friend = await browser.open(link);
  expect(await friend.getByLabel('E-mail').inputValue()).toBe('bia@example.test');
  await choosePassword(friend);
  await friend.goto(link);
  await friend.getByRole('heading', { name: 'This link no longer works' }).waitFor();
});

test('a wrong password is named, and the right one leads to the page that was asked for', async () => {
  const user = await app.newUser();
  await givePassword(app, user);
  const page = await browser.open('/account', { colorScheme: 'dark' });
  await typePassword(page, user.email, 'wrong horse');
  expect(await page.getByRole('alert').textContent()).toBe('Wrong e-mail or password.');
  expect(await accessibilityFaults(page)).toEqual([]);
  await typePassword(page, user.email);
  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill('another horse');
  await press(page, 'Save password');
  await page.getByText('Password saved.').waitFor();
  await press(page, 'Sign out');
  await page.waitForURL('/sign-in');
  await typePassword(page, user.email, 'another horse');
  await inside(page);
});

test('signing in never leads to another site', async () => {
  const page = await browser.open('/account', { cookies: await signIn(app, await app.newUser()) });
  for (const next of ['//127.0.0.1:1/', '/\\127.0.0.1:1', 'javascript:alert(1)']) {
    await page.goto(`/sign-in?${new URLSearchParams({ next })}`, { waitUntil: 'commit' });
    await inside(page);
    expect(page.url()).toBe(`${app.url}/`);
  }
});

test('a mailed code signs in, and a mailed link sets a password', async () => {
  const { email } = await app.newUser();
  const page = await browser.open('/sign-in');
  await page.getByLabel('E-mail').fill(email);
  await press(page, 'Sign in with a code');
  await press(page, 'Send the code');
  await page.getByLabel('8-digit code').waitFor();
  await page.keyboard.type(`${smtp.codeFor(email)}\n`);
  await press(page, 'Sign out');

  await press(page, 'Forgot your password?');
  await page.getByLabel('E-mail').fill(email);
  await press(page, 'Send the link');
  await page.getByRole('heading', { name: 'Check your e-mail' }).waitFor();
  await page.goto(smtp.linkFor(email));
  await choosePassword(page);
  expect((await app.http('/api/auth/sign-in', { json: { email, password: PASSWORD } })).status).toBe(200);
});

test('the chosen language is also that of mail', async () => {
  const user = await app.newUser();
  const page = await browser.open('/account', { cookies: await signIn(app, user) });
  const saved = page.waitForResponse((reply) => reply.request().method() === 'PATCH');
  await page.getByRole('radiogroup', { name: 'Language' }).getByText('Português').click();
  await page.getByRole('heading', { name: 'Conta', exact: true }).waitFor();
  await saved;
  await app.http('/api/auth/send-code', { json: { email: user.email } });
  expect(smtp.to(user.email)[0].text).toContain('Seu código');
});

test('an archive moves a library to another account, and the first is then deleted', async () => {
  const [ana, bia] = [await app.newUser(), await app.newUser()];
  await ana.importFile('Aula.txt', 'A mitocôndria produz ATP.');
  const leaving = await browser.open('/account', { cookies: await signIn(app, ana) });
  const [download] = await Promise.all([
    leaving.waitForEvent('download'),
    leaving.getByRole('link', { name: 'Download archive' }).click(),
  ]);
  const arriving = await browser.open('/account', { cookies: await signIn(app, bia) });
  const [chooser] = await Promise.all([arriving.waitForEvent('filechooser'), press(arriving, 'Import an archive')]);
  await chooser.setFiles(await download.path());
  await arriving.getByText('Added 1 memory, 0 notes and 0 cards.').waitFor();

  await press(leaving, 'Delete account');
  await leaving.getByLabel('to confirm').fill(ana.email);
  await press(leaving, 'Delete for good');
  await leaving.waitForURL(/sign-in/);
  expect((await app.rest(ana.token, 'listar_memorias')).status).toBe(401);
});
