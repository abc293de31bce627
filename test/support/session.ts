import { hashPassword, storePassword } from '../../src/access/passwords.js';
import { startSession } from '../../src/access/sessions.js';

/** The cookies that some `Set-Cookie` lines set. */
export const cookiesOf = (lines): { name: string; value: string }[] =>
  lines.map((line) => {
    const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
    return { name, value };
  });

/** The cookies of a browser in which this user of `startApp()` is signed in. */
export const signIn = async (app, user) => cookiesOf(await startSession(app.services, user.id));

export const cookieHeader = (cookies) => cookies.map(({ name, value }) => `${name}=${value}`).join('; ');

/** Calls as a browser's page does, keeping the cookies that it is sent: `call('POST /api/auth/sign-out', {})`. */
export function visitor(app, cookies = [], headers = {}) {
  const jar = new Map(cookies.map((cookie) => [cookie.name, cookie]));
  return async (route, json?, extra = {}) => {
    const [method, path] = route.split(' ');
    const cookie = cookieHeader([...jar.values()]);
    const reply = await app.http(path, { method, json, headers: { cookie, ...headers, ...extra } });
    for (const set of cookiesOf(reply.headers.getSetCookie())) jar.set(set.name, set);
    return reply;
  };
}

/** A new user of `startApp()`, with a signed-in `page` to call from. */
export async function signedInUser(app) {
  const user = await app.newUser();
  return { ...user, page: visitor(app, await signIn(app, user)) };
}

/** Runs `work` with the app's clock ahead, then puts it back: better-auth keeps to the real one. */
export async function later(app, ms, work) {
  app.clock.advance(ms);
  return work().finally(() => app.clock.advance(-ms));
}

export const PASSWORD = 'correct horse';

export async function givePassword(app, user) {
  await storePassword(app.services, user.id, await hashPassword(app.services, PASSWORD));
}

/** Fills the sign-in form of a Playwright page. */
export async function typePassword(page, email, password = PASSWORD) {
  await page.getByLabel('E-mail').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}
