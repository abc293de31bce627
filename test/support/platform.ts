import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { insertAccount } from '../../src/access/accounts.js';
import { actAsOwner } from '../../src/access/caller.js';
import { openPlatform } from '../../src/platform/platform.js';
import { readSettings } from '../../src/platform/settings.js';
import { newEnvironment } from './environment.js';

/** A clock that runs, and that a test can also move forward. */
export function movableClock() {
  let ahead = 0;
  return Object.assign(() => Date.now() + ahead, {
    advance(ms) {
      ahead += ms;
    },
  });
}

/** An empty, migrated platform on the profile under test. It is removed when the test ends. */
export async function testPlatform(extra = {}, clock: () => number = Date.now) {
  const { env, remove } = await newEnvironment(extra);
  const platform = await openPlatform(readSettings(env), clock);
  onTestFinished(async () => {
    await platform.close();
    await remove();
  });
  return platform;
}

/** A bare account, as its owner. */
export async function newOwner(platform) {
  return actAsOwner((await insertAccount(platform, `${randomUUID()}@example.test`)).id);
}
