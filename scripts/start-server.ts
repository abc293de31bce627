// `npm run start:server`: the server profile without Docker.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND_FILE } from '../src/platform/package.js';
import { SERVICES_FOLDER } from './services/programs.js';
import { startStack } from './services/stack.js';

const asked = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)));
const folder = join(SERVICES_FOLDER, 'data');
const stack = await startStack(folder).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
const env = { LEMBRA_DATA_DIR: process.env.LEMBRA_DATA_DIR ?? join(folder, 'lembra'), ...stack.env };
const envFile = join(SERVICES_FOLDER, 'env');
writeFileSync(
  envFile,
  Object.entries(env)
    .map(([name, value]) => `export ${name}='${value.replaceAll("'", "'\\''")}'\n`)
    .join(''),
  { mode: 0o600 },
);
console.log(`PostgreSQL, Redis and Meilisearch are up. To run commands or more workers on them: . ${envFile}`);

function lembra(args: string[], more = {}) {
  const options = { env: { ...process.env, ...env, ...more }, stdio: 'inherit', detached: true } as const;
  const child = spawn(process.execPath, [COMMAND_FILE, ...args], options);
  return { child, ended: once(child, 'exit') };
}
// The metrics port can have one listener, and the API's figures include the queues'.
const processes = [lembra(['serve', '--no-worker']), lembra(['worker'], { LEMBRA_METRICS_PORT: '' })];
const parts = [...processes, stack.postgres, stack.redis, stack.meilisearch];
const failed = await Promise.race([asked.then(() => false), ...parts.map(({ ended }) => ended.then(() => true))]);
if (failed) console.error(`One part ended, so the rest are stopped too. The servers' logs are in ${folder}.`);
for (const { child } of processes) child.kill('SIGTERM');
await Promise.all(processes.map(({ ended }) => ended));
await stack.stop();
process.exitCode = failed ? 1 : 0;
