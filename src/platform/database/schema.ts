import { sql } from 'kysely';
import { type Database, isSqlite } from './database.js';

/** The column types whose spelling differs between the two databases. */
export interface ColumnTypes {
  sqlite: boolean;
  /** A primary key that counts up by itself. */
  serial: string;
  /** Text that sorts by its bytes, as all of SQLite's does. */
  key: string;
  /** better-auth's dates and flags. Our own are `bigint` and `integer`. */
  date: string;
  flag: string;
}

/** Gives the statements that take the schema one step forward. A released migration never changes. */
export type Migration = (types: ColumnTypes) => string[];

export async function apply(tx: Database, migration: Migration) {
  const types = isSqlite(tx)
    ? { sqlite: true, serial: 'integer primary key autoincrement', key: 'text', date: 'date', flag: 'integer' }
    : { sqlite: false, serial: 'bigserial primary key', key: 'text collate "C"', date: 'timestamptz', flag: 'boolean' };
  for (const statement of migration(types)) await sql.raw(statement).execute(tx);
}
