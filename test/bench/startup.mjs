import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { clientOf, freePort } from '../support/client.js';
import { BIN, launch } from '../support/processes.js';
import { median, timed, times, withServer } from './measure.mjs';

const ROUNDS = Array.from({ length: 9 });
const EMPTY_APP = `import Fastify from 'fastify';
  await Fastify().get('/readyz', async () => ({})).listen({ host: '127.0.0.1', port: Number(process.env.LEMBRA_PORT) });`;

async function untilReady(env, args) {
  const port = await freePort();
  const { http } = clientOf(`http://127.0.0.1:${port}`);
  let child;
  const ms = await timed(async () => {
    child = spawn(process.execPath, args, { env: { ...env, LEMBRA_PORT: String(port) }, stdio: 'ignore' });
    while ((await http('/readyz').catch(() => ({}))).status !== 200 && child.exitCode === null) await sleep(5);
  });
  if (!child.kill()) throw new Error('The server ended before it was ready.');
  await once(child, 'exit');
  return ms;
}

export const startup = ({ profile }) =>
  withServer(profile, async (app) => {
    await sleep(3000);
    const { nowMb } = await app.probe();
    await app.stop();
    const [ours, theirs] = [[], []];
    for (const _ of ROUNDS) {
      ours.push(await untilReady(app.env, [BIN, 'serve']));
      theirs.push(await untilReady({}, ['--input-type=module', '-e', EMPTY_APP]));
    }
    const help = median(await times(ROUNDS, () => launch({}, '--help').ended));
    const node = median(await times(ROUNDS, () => once(spawn(process.execPath, ['-e', '']), 'exit')));
    return [
      { work: 'ready to serve / an empty Fastify app', ours: median(ours), baseline: median(theirs), unit: 'ms' },
      { work: 'memory when idle', ours: nowMb, unit: 'MB' },
      { work: 'lembra --help / Node doing nothing', ours: help, baseline: node, unit: 'ms' },
    ];
  });
