import { writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { builtFile } from '../../src/platform/package.js';
import { Threads } from '../../src/platform/threads.js';

const folder = await mkdtemp(join(tmpdir(), 'lembra-test-'));
const tasks = join(folder, 'tasks.mjs');
writeFileSync(
  tasks,
  `export const echo = (value) => value;
   export function spin() { for (;;); }
   export function hoard() { for (const kept = []; ; ) kept.push(new Array(1e5).fill(kept.length)); }`,
);
const threads = new Threads(1, 64);
const run = (name, input?, options?) => threads.run<any>(relative(builtFile(''), tasks), name, input, options);
afterAll(() => Promise.all([threads.close(), rm(folder, { recursive: true })]));

test.each([
  ['spin', { seconds: 0.3 }, /seconds/],
  ['hoard', {}, /memory/],
])('a task that would %s for ever is stopped, and the next one runs', async (name, options, message) => {
  const [stopped, next] = [run(name, undefined, options), run('echo', 'next')];
  await expect(stopped).rejects.toMatchObject({ code: 'resource_limit', message: expect.stringMatching(message) });
  expect(await next).toBe('next');
});
