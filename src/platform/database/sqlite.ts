import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import { SqlitePool, SqliteThread } from './sqlite-pool.js';

const MOST_READERS = 12;

const onlyReads = ({ query, sql }: CompiledQuery) =>
  query.kind === 'SelectQueryNode' || (query.kind === 'RawNode' && /^\s*select\b/i.test(sql));

/** Borrows a thread for each statement, or one for a whole transaction: a reader where it can, else the one writer. */
class Connection implements DatabaseConnection {
  #held?: { pool: SqlitePool; thread: SqliteThread };

  constructor(
    private readonly readers: SqlitePool,
    private readonly writer: SqlitePool,
  ) {}

  async executeQuery<Row>(query: CompiledQuery) {
    const pool = onlyReads(query) ? this.readers : this.writer;
    const held = this.#held;
    const thread = held?.thread ?? (await pool.take());
    try {
      return (await thread.execute(query.sql, query.parameters)) as QueryResult<Row>;
    } finally {
      if (!held) pool.give(thread);
    }
  }

  streamQuery(): never {
    throw new Error('Queries are paged, not streamed.');
  }

  async begin(readOnly: boolean) {
    const pool = readOnly ? this.readers : this.writer;
    this.#held = { pool, thread: await pool.take() };
    await this.#held.thread.execute(readOnly ? 'begin' : 'begin immediate');
  }

  async end(how: 'commit' | 'rollback') {
    await this.#held?.thread.execute(how);
  }

  release() {
    this.#held?.pool.give(this.#held.thread);
    this.#held = undefined;
  }
}

function driver(file: string): Driver {
  const readers = new SqlitePool(() => new SqliteThread(file, true), MOST_READERS);
  const writer = new SqlitePool(() => new SqliteThread(file, false), 1);
  return {
    init: async () => {},
    acquireConnection: async () => new Connection(readers, writer),
    beginTransaction: (connection: Connection, { accessMode }) => connection.begin(accessMode === 'read only'),
    commitTransaction: (connection: Connection) => connection.end('commit'),
    rollbackTransaction: (connection: Connection) => connection.end('rollback'),
    releaseConnection: async (connection: Connection) => connection.release(),
    async destroy() {
      await readers.close();
      await writer.close();
    },
  };
}

/** SQLite is synchronous, so every statement runs in a thread and the event loop never waits for it. */
export const sqliteDialect = (file: string): Dialect => ({
  createDriver: () => driver(file),
  createAdapter: () => new SqliteAdapter(),
  createQueryCompiler: () => new SqliteQueryCompiler(),
  createIntrospector: (db) => new SqliteIntrospector(db),
});
