import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const START_MS = 60_000;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export interface Recipe {
  name: string;
  program: string;
  args: string[];
  options?: SpawnOptions;
  logFile: string;
  /** Resolves once it serves. */
  probe(): Promise<unknown>;
  /** The signal for a prompt, clean stop. */
  stopSignal?: NodeJS.Signals;
}

/** A server in a child process. It can be stopped and started again, on the same port and data. */
export class Daemon {
  #child?: ChildProcess;
  /** Resolves when the present process ends, for whatever reason. */
  ended: Promise<unknown> = Promise.resolve();

  constructor(readonly recipe: Recipe) {}

  get pid() {
    return this.#child?.pid;
  }

  async start() {
    const { name, program, args, options, logFile, probe } = this.recipe;
    const log = openSync(logFile, 'a');
    // In a group of its own, so that Ctrl-C reaches Lembra first and the servers outlive their clients.
    this.#child = spawn(program, args, { ...options, stdio: ['ignore', log, log], detached: true });
    closeSync(log);
    const kill = () => this.#child?.kill(this.recipe.stopSignal);
    process.once('exit', kill);
    let fault: string | undefined;
    this.ended = once(this.#child, 'exit')
      .catch((error) => error.message)
      .then((how) => {
        process.off('exit', kill);
        fault = `${how}\n${readFileSync(logFile, 'utf8').slice(-800)}`;
      });
    for (const deadline = Date.now() + START_MS; !fault && Date.now() < deadline; await sleep(50)) {
      if (
        await probe().then(
          () => true,
          () => false,
        )
      )
        return this;
    }
    await this.stop();
    throw new Error(`${name} did not start: ${fault}`);
  }

  async stop(signal = this.recipe.stopSignal) {
    this.#child?.kill(signal);
    await this.ended;
  }
}
