import { startApp } from '../../support/app.js';
import { startBrowser } from '../../support/browser.js';
import { signIn } from '../../support/session.js';

/** An installation and a Chromium for a file's tests. A `newUser()` has `visit(path)`, which opens a signed-in page. */
export async function startWeb(settings = {}) {
  const app = await startApp(settings);
  const browser = startBrowser(app);
  async function newUser() {
    const user = await app.newUser();
    const visit = async (path, options = {}) => browser.open(path, { cookies: await signIn(app, user), ...options });
    return { ...user, visit };
  }
  return { app, browser, newUser };
}
