import { sql } from 'kysely';
import { firstAccount } from '../access/accounts.js';
import { batches, type Database, isSqlite, lock, transact } from '../platform/database/database.js';
import { writeFact } from '../platform/database/installation.js';
import { MIGRATIONS, migrate, refuseNewer } from '../platform/database/migrate.js';
import { LembraError } from '../platform/errors.js';
import { spool, withScratch } from '../platform/files/save.js';
import { BACKED_UP_KEY, BACKUP_MANIFEST } from './backup.js';
import { damaged, type Entry, readLines, unpack } from './bundle.js';
import type { CareServices } from './services.js';
import { listTables, type Row, type Table, untyped, virtualTables } from './tables.js';

/** SQLite takes 32,766 in a statement, and PostgreSQL twice that. */
const MOST_PARAMETERS = 10_000;

async function schemaOf(first: Entry | undefined) {
  if (first?.path !== BACKUP_MANIFEST) {
    throw new LembraError(
      'unknown_format',
      'This is not a backup. For an account\'s archive, use "lembra user import".',
    );
  }
  const [{ schema = 0 } = {}] = (await readLines(first.bytes)) as { schema?: number }[];
  if (Number.isInteger(schema) && schema > 0) return schema;
  throw damaged('it names no schema');
}

async function dropTables(tx: Database) {
  if (isSqlite(tx)) {
    for (const name of await virtualTables(tx)) await tx.schema.dropTable(name).execute();
    // FTS5 leaves one of its own tables behind, which cannot be dropped until the schema is read again.
    await sql`pragma writable_schema = reset`.execute(tx);
  }
  for (const { name } of (await listTables(tx)).reverse()) await tx.schema.dropTable(name).execute();
}

/** Both databases take 0 or 1 for a flag, and ISO text for a date. */
async function insertRows(tx: Database, { name, columns }: Table, rows: Row[]) {
  for (const row of rows)
    for (const column of columns) if (typeof row[column] === 'boolean') row[column] = Number(row[column]);
  for (const batch of batches(rows, Math.floor(MOST_PARAMETERS / columns.length))) {
    await untyped(tx).insertInto(name).values(batch).execute();
  }
}

/** PostgreSQL's counters know nothing of rows that came with their ids. */
async function advanceSequences(tx: Database, tables: Table[]) {
  for (const { name, primaryKey } of isSqlite(tx) ? [] : tables) {
    const [column = ''] = primaryKey;
    const named = sql<{
      sequence?: string;
    }>`select pg_get_serial_sequence(quote_ident(${name}), ${column}) as sequence`;
    const sequence = (await named.execute(tx)).rows[0]?.sequence;
    if (sequence) await sql`select setval(${sequence}, max(${sql.id(column)})) from ${sql.id(name)}`.execute(tx);
  }
}

/**
 * Fills an installation that has no account, in one transaction: a backup that turns out damaged leaves it empty.
 * The index is not in a backup. It counts as lost afterwards, so the next process to look builds it anew.
 */
export async function restoreBackup(services: CareServices, path: string, migrations = MIGRATIONS) {
  const { db, files, settings, namespace } = services;
  const entries = unpack(path);
  const stored: string[] = [];
  let rows = 0;

  async function storeFile(key: string, { bytes, size }: Entry) {
    await withScratch(settings, async (scratch) => {
      await spool(bytes, scratch, size);
      if ((await files.size(key)) === undefined) stored.push(key);
      await files.put(key, scratch);
    });
  }

  async function fill(tx: Database, schema: number) {
    await lock(tx, 'migrations');
    if (await firstAccount(tx)) {
      throw new LembraError('conflict', 'This installation has accounts. Restore into a new data folder or database.');
    }
    if (schema < migrations.length) await dropTables(tx);
    await migrate(tx, undefined, migrations.slice(0, schema));
    const tables = (await listTables(tx)).filter(({ name }) => name !== 'migrations' && name !== 'leases');
    for (const { name } of tables.toReversed()) await untyped(tx).deleteFrom(name).execute();
    for await (const entry of entries) {
      const [folder, name] = entry.path.split('/');
      const table = folder === 'tables' && tables.find((each) => each.name === name);
      const key = entry.path.slice('files/'.length);
      if (table) {
        const part = (await readLines(entry.bytes)) as Row[];
        await insertRows(tx, table, part);
        rows += part.length;
      } else if (folder === 'files' && BACKED_UP_KEY.test(key)) await storeFile(key, entry);
      else throw damaged('it holds an unknown entry');
    }
    // The original may still be using its own indexes and keys, in the same Meilisearch and Redis.
    await writeFact(tx, 'namespace', namespace);
    await advanceSequences(tx, tables);
    await migrate(tx, undefined, migrations);
  }

  try {
    const schema = await schemaOf((await entries.next()).value);
    refuseNewer(schema, migrations.length);
    await transact(db, (tx) => fill(tx, schema));
    return { rows };
  } catch (error) {
    // A commit whose answer was lost may have landed, and then its files are needed.
    if (!(await firstAccount(db))) for (const key of stored) await files.remove(key);
    throw error;
  } finally {
    await entries.return(undefined);
  }
}
