import { parentPort, workerData } from 'node:worker_threads';
import { DatabaseSync, type StatementSyncInstance } from '@photostructure/sqlite';
import type { QueryResult } from 'kysely';
import { addFunctions } from './sqlite-functions.js';

export interface Request {
  sql: string;
  parameters: readonly unknown[];
}
export type Reply = { result: QueryResult<unknown> } | { error: string; code?: string };

const BUSY_MS = 60_000;
const KEPT_STATEMENTS = 200;
const { file, readOnly } = workerData as { file: string; readOnly: boolean };

const db = new DatabaseSync(file, { timeout: BUSY_MS });
enterWal();
db.exec(`pragma synchronous = full; pragma foreign_keys = on; pragma cache_size = -32000;
  pragma journal_size_limit = 67108864; pragma query_only = ${readOnly}`);
addFunctions(db);

/** Two connections that switch a new file to WAL at once get SQLITE_BUSY without the busy handler being asked. */
function enterWal() {
  for (let tries = 1; ; tries++) {
    try {
      return db.exec('pragma journal_mode = wal');
    } catch (error) {
      if (tries === 100 || !/locked/.test(String(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 + Math.random() * 20);
    }
  }
}

const statements = new Map<string, { statement: StatementSyncInstance; returnsRows: boolean }>();

function prepare(sql: string) {
  const kept = statements.get(sql);
  if (kept) return kept;
  const statement = db.prepare(sql);
  const prepared = { statement, returnsRows: statement.columns().length > 0 };
  if (statements.size === KEPT_STATEMENTS) statements.clear();
  statements.set(sql, prepared);
  return prepared;
}

function execute({ sql, parameters }: Request): QueryResult<unknown> {
  // After some errors, a full disk among them, SQLite has rolled back by itself.
  if (sql === 'rollback' && !db.isTransaction) return { rows: [] };
  const { statement, returnsRows } = prepare(sql);
  if (returnsRows) return { rows: statement.all(...parameters) };
  return { rows: [], numAffectedRows: BigInt(statement.run(...parameters).changes) };
}

parentPort?.on('message', (request: Request | 'close') => {
  if (request === 'close') {
    db.close();
    return parentPort?.close();
  }
  try {
    parentPort?.postMessage({ result: execute(request) } satisfies Reply);
  } catch (error) {
    const { message, code } = error as { message: string; code?: string };
    parentPort?.postMessage({ error: message, code } satisfies Reply);
  }
});
