import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { clientOf, freePort } from './client.js';

export const BIN = fileURLToPath(new URL('../../dist/bin/lembra.js', import.meta.url));

/** The developer's own settings must never reach a test. */
const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('LEMBRA_')));

/** Starts the built command. `stop` signals it and gives its exit code. */
export function launch(env, ...args) {
  const child = spawn(process.execPath, [BIN, ...args], { env: { ...inherited, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, 'close').then(([code]) => code);
  function stop(signal = 'SIGTERM') {
    child.kill(signal);
    return ended;
  }
  return { child, output, ended, stop };
}

/** Runs a command to its end, with `--json`. */
export async function lembra(env, ...args) {
  const { output, ended } = launch(env, ...args, '--json');
  const code = await ended;
  return {
    code,
    ...output,
    lines: output.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

/** Starts `lembra serve` on a free port, unless `env` names one, and waits until it is ready. */
export async function serve(env, ...flags) {
  const port = env.LEMBRA_PORT ?? String(await freePort());
  const server = launch({ ...env, LEMBRA_PORT: port }, 'serve', ...flags);
  const client = clientOf(`http://127.0.0.1:${port}`);
  while ((await client.http('/readyz').catch(() => ({}))).status !== 200) {
    if (server.child.exitCode !== null) throw new Error(`The server ended: ${server.output.stderr}`);
    await sleep(10);
  }
  return { ...server, ...client };
}
