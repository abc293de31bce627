import pLimit, { type LimitFunction } from 'p-limit';
import type { Piscina } from 'piscina';
import { SECOND } from './clock.js';
import { LembraError } from './errors.js';
import { builtFile } from './package.js';
import type { Outcome } from './thread-entry.js';

/** From 2 GB up, V8 lets a heap grow to four times what is in use before it collects, and below that to twice. */
const HEAP_MB = 1536;
const DEFAULT_SECONDS = 300;

export interface TaskOptions {
  signal?: AbortSignal;
  /** Counted from the task's start, not from its place in line. */
  seconds?: number;
}

/** Runs pure, heavy functions off the event loop, each under a cap on time and memory. */
export class Threads {
  #pool?: Promise<Piscina>;
  readonly #turn: LimitFunction;

  constructor(
    readonly size: number,
    private readonly heapMb = HEAP_MB,
  ) {
    this.#turn = pLimit(size);
  }

  /** How many more tasks could start at once. */
  get free() {
    return this.size - this.#turn.activeCount - this.#turn.pendingCount;
  }

  /**
   * `module` is a path under `dist`, and `name` one of its exports, as in
   * `threads.run<typeof readText>('workers/extractors/text.js', 'readText', source)`.
   */
  run<Task extends (input: never) => unknown>(
    module: string,
    name: string,
    input: Parameters<Task>[0],
    { signal, seconds = DEFAULT_SECONDS }: TaskOptions = {},
  ): Promise<Awaited<ReturnType<Task>>> {
    return this.#turn(async (): Promise<Awaited<ReturnType<Task>>> => {
      signal?.throwIfAborted();
      const pool = await this.#start();
      const stop = new AbortController();
      const abort = () => stop.abort(signal?.reason);
      const overdue = new LembraError('resource_limit', `The work was stopped at its limit of ${seconds} seconds.`);
      const timer = setTimeout(() => stop.abort(overdue), seconds * SECOND);
      signal?.addEventListener('abort', abort);
      try {
        const outcome: Outcome = await pool.run({ module, name, input }, { signal: stop.signal });
        if ('code' in outcome) throw new LembraError(outcome.code, outcome.message, outcome);
        return outcome.value as Awaited<ReturnType<Task>>;
      } catch (error) {
        stop.signal.throwIfAborted();
        if ((error as { code?: string }).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
        throw new LembraError('resource_limit', `The work was stopped at its limit of ${this.heapMb} MB of memory.`);
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      }
    });
  }

  async close() {
    await (await this.#pool)?.destroy();
  }

  #start() {
    this.#pool ??= import('piscina').then(({ Piscina }) => {
      const pool = new Piscina({
        filename: builtFile('src/platform/thread-entry.js'),
        minThreads: 0,
        maxThreads: this.size,
        idleTimeout: 30 * SECOND,
        execArgv: [],
        // By default an idle thread blocks, and the timers that close what it keeps warm would never run.
        atomics: 'disabled',
        resourceLimits: { maxOldGenerationSizeMb: this.heapMb },
      });
      // A thread that dies between tasks is replaced; one that dies in a task rejects that task.
      return pool.on('error', () => {});
    });
    return this.#pool;
  }
}
