import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { PACKAGE_ROOT } from '../../src/platform/package.js';
import { onPath } from './programs.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const installed = () =>
  [process.env.LEMBRA_TEST_CHROMIUM, ...NAMES.map((name) => onPath(name)), MAC_CHROME, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );

/** The machine's Chromium; else Debian's, where this user may install it; else Playwright's own build. */
export function findChromium(): string {
  const run = (program: string, ...args: string[]) => spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (!installed() && onPath('apt-get') && process.getuid?.() === 0) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core');
  }
  if (!installed())
    run(process.execPath, join(PACKAGE_ROOT, 'node_modules/playwright-core/cli.js'), 'install', 'chromium');
  const path = installed();
  if (!path) throw new Error('Chromium was not found, and could not be installed. Name one in LEMBRA_TEST_CHROMIUM.');
  return path;
}
