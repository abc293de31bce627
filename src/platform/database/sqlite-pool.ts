import { Worker } from 'node:worker_threads';
import type { QueryResult } from 'kysely';
import { builtFile } from '../package.js';
import type { Reply, Request } from './sqlite-thread.js';

/** How long a caller waits for a busy thread before another is started: a burst of quick queries needs no more. */
const PATIENCE_MS = 25;

/** One SQLite connection, in a thread of its own. It runs one statement at a time. */
export class SqliteThread {
  failure?: unknown;
  readonly #worker: Worker;
  readonly #exited: Promise<unknown>;
  readonly #pending: { resolve(result: QueryResult<unknown>): void; reject(error: unknown): void }[] = [];

  constructor(file: string, readOnly: boolean) {
    const script = builtFile('src/platform/database/sqlite-thread.js');
    this.#worker = new Worker(script, { workerData: { file, readOnly }, execArgv: [] });
    this.#exited = new Promise((resolve) => this.#worker.once('exit', resolve));
    this.#worker.on('message', (reply: Reply) => {
      const caller = this.#pending.shift();
      if ('result' in reply) caller?.resolve(reply.result);
      else caller?.reject(Object.assign(new Error(reply.error), { code: reply.code }));
    });
    this.#worker.on('error', (error) => {
      this.failure = error;
      for (const caller of this.#pending.splice(0)) caller.reject(error);
    });
  }

  execute(sql: string, parameters: Request['parameters'] = []) {
    return new Promise<QueryResult<unknown>>((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.#worker.postMessage({ sql, parameters } satisfies Request);
      this.#pending.push({ resolve, reject });
    });
  }

  close() {
    this.failure ??= new Error('The database is closed.');
    this.#worker.postMessage('close');
    return this.#exited;
  }
}

/** Lends threads in order of arrival, and starts them only when they are needed. */
export class SqlitePool {
  readonly #all = new Set<SqliteThread>();
  readonly #idle: SqliteThread[] = [];
  readonly #waiting: ((thread: SqliteThread) => void)[] = [];
  #growth?: NodeJS.Timeout;
  #closed = false;

  constructor(
    private readonly start: () => SqliteThread,
    private readonly most: number,
  ) {}

  take(): SqliteThread | Promise<SqliteThread> {
    if (this.#closed) throw new Error('The database is closed.');
    const thread = this.#idle.pop() ?? (this.#all.size === 0 && this.#add());
    if (thread) return thread;
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#watch();
    });
  }

  give(used: SqliteThread) {
    if (used.failure) this.#all.delete(used);
    const next = this.#waiting.shift();
    if (next) next(used.failure && !this.#closed ? this.#add() : used);
    else if (!used.failure) this.#idle.push(used);
  }

  async close() {
    this.#closed = true;
    clearTimeout(this.#growth);
    await Promise.all([...this.#all].map((thread) => thread.close()));
  }

  #add() {
    const thread = this.start();
    this.#all.add(thread);
    return thread;
  }

  #watch() {
    const [first] = this.#waiting;
    if (!first || this.#growth || this.#all.size >= this.most) return;
    this.#growth = setTimeout(() => {
      // Replies that came while the event loop was busy are read first.
      setImmediate(() => {
        this.#growth = undefined;
        if (this.#waiting[0] === first && !this.#closed) this.give(this.#add());
        this.#watch();
      });
    }, PATIENCE_MS);
  }
}
