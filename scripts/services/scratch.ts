import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startStack } from './stack.js';

/** Node runs no exit handler when a signal ends it, and those are what stop the servers. */
export function exitOnSignals() {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
}

/** The three servers with data that `stop` throws away. */
export async function startScratchStack() {
  const folder = mkdtempSync(join(tmpdir(), 'lembra-services-'));
  // PostgreSQL may run as another user.
  chmodSync(folder, 0o711);
  const remove = () => rmSync(folder, { recursive: true, force: true });
  const stack = await startStack(folder).catch((error) => {
    remove();
    throw error;
  });
  /** For test/support/environment.js, which makes a database for each installation. */
  const testEnv = Object.fromEntries(
    Object.entries(stack.env).map(([name, value]) => [name.replace('_', '_TEST_'), value]),
  );
  return { ...stack, folder, testEnv, stop: () => stack.stop().then(remove) };
}
