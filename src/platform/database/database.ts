import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Expression, Kysely, type SqlBool, SqliteAdapter, sql } from 'kysely';
import type { Settings } from '../settings.js';
import { sqliteDialect } from './sqlite.js';
import type { AccessTables } from './tables/access.js';
import type { AccountTables } from './tables/accounts.js';
import type { CardTables } from './tables/cards.js';
import type { LibraryTables } from './tables/library.js';
import type { PlatformTables } from './tables/platform.js';
import type { SearchTables } from './tables/search.js';

/** Times are milliseconds since the epoch, flags 0 or 1, and JSON is text: both databases then return the same values. */
export type Tables = PlatformTables & AccountTables & AccessTables & LibraryTables & SearchTables & CardTables;

/** The database, or a transaction on it. Inside a transaction, use only the transaction: SQLite has one writer. */
export type Database = Kysely<Tables>;

export const sqliteFile = (dataDir: string) => join(dataDir, 'lembra.db');

export async function openDatabase({ server, dataDir }: Settings): Promise<Database> {
  if (server) return new Kysely({ dialect: (await import('./postgres.js')).postgresDialect(server.databaseUrl) });
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  return new Kysely({ dialect: sqliteDialect(sqliteFile(dataDir)) });
}

export const isSqlite = (db: Pick<Database, 'getExecutor'>) => db.getExecutor().adapter instanceof SqliteAdapter;

/** Runs `work` atomically, within the caller's transaction if `db` is one. */
export const transact = <Result>(db: Database, work: (tx: Database) => Promise<Result>) =>
  db.isTransaction ? work(db) : db.transaction().execute(work);

/** Reads that see one moment of the database, and hold up no writer. */
export const snapshot = <Result>(db: Database, work: (tx: Database) => Promise<Result>) =>
  db.transaction().setAccessMode('read only').setIsolationLevel('repeatable read').execute(work);

/** Makes transactions that lock the same name take turns. SQLite's already do. */
export async function lock(tx: Database, name: string) {
  if (!isSqlite(tx)) await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(tx);
}

/** `column IN values` with one parameter, so that a list may be empty or of any length. */
export function among(db: Database, column: string, values: readonly (string | number)[]): Expression<SqlBool> {
  return isSqlite(db)
    ? sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`
    : sql`${sql.ref(column)} = any(${values})`;
}

/** Slices of a list, to keep statements under the databases' limits on parameters and transactions short. */
export function* batches<Row>(rows: readonly Row[], size: number): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}
