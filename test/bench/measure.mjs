import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newEnvironment } from '../support/environment.js';
import { lembra, serve } from '../support/processes.js';

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
export const median = (values) => percentile(values, 0.5);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The time of `work` for each input, one after another. */
export async function times(inputs, work) {
  const taken = [];
  for (const input of inputs) taken.push(await timed(() => work(input)));
  return taken;
}

/** A reply that must be a success: a refusal is quick, and would pass for speed. */
export async function must(request) {
  const reply = await request;
  if (reply.status >= 300 || reply.body?.error || reply.body?.result?.isError)
    throw new Error(reply.text.slice(0, 300));
  return reply;
}

/** Lends `work` a new installation with a running server, a key for everything, and no rate limit to speak of. */
export async function withServer(profile, work, settings = {}) {
  const { env, folder, remove } = await newEnvironment({ LEMBRA_RATE_LIMIT: '100000000', ...settings }, profile);
  const server = await serve({ ...env, NODE_OPTIONS: `--import ${new URL('probe.mjs', import.meta.url)}` });
  async function command(...args) {
    const { code, lines, stdout, stderr } = await lembra(env, ...args);
    if (code !== 0) throw new Error(`lembra ${args[0]} failed: ${stderr}${stdout.slice(-300)}`);
    return lines;
  }
  async function probe() {
    server.output.stdout = '';
    server.child.kill('SIGUSR2');
    while (!/^probe .*\n/m.test(server.output.stdout)) await sleep(5);
    return JSON.parse(/^probe (.*)/m.exec(server.output.stdout)[1]);
  }
  function file(name, content) {
    const path = join(folder, 'in', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }
  try {
    const [{ key }] = await command('key', 'create', '--with', 'library');
    return await work({ ...server, env, key, command, probe, file });
  } finally {
    await server.stop();
    await remove();
  }
}
