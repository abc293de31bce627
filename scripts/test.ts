// `npm test`: starts what the suite needs, and runs it on both profiles. Arguments go to Vitest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../src/platform/package.js';
import { findChromium } from './services/chromium.js';
import { findProgram } from './services/programs.js';
import { startScratchStack } from './services/scratch.js';

const skipped: string[] = [];

async function provide<Part>(tests: string, find: () => Part | Promise<Part>) {
  try {
    return await find();
  } catch (error) {
    skipped.push(`Skipped ${tests}: ${(error as Error).message}`);
    return undefined;
  }
}

const browser = await provide('the browser tests', findChromium);
const stack = await provide('the server profile', startScratchStack);
const seaweed = stack && (await provide('the S3 tests', () => findProgram('weed')));

const args = [join(PACKAGE_ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...(stack ? [] : ['--project', 'embedded'])];
const env = { ...process.env, ...stack?.testEnv, LEMBRA_TEST_CHROMIUM: browser, LEMBRA_TEST_WEED: seaweed };
const vitest = spawn(process.execPath, [...args, ...process.argv.slice(2)], { env, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => vitest.kill(signal));
const [code] = await once(vitest, 'exit');
await stack?.stop();

for (const line of skipped) console.error(line);
process.exitCode = code === 0 && !(skipped.length && process.env.CI) ? 0 : 1;
