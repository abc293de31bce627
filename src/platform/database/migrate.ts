import { sql } from 'kysely';
import { LembraError } from '../errors.js';
import { type Database, isSqlite, lock, transact } from './database.js';
import { platform } from './migrations/001-platform.js';
import { accounts } from './migrations/002-accounts.js';
import { access } from './migrations/003-access.js';
import { library } from './migrations/004-library.js';
import { search } from './migrations/005-search.js';
import { cards } from './migrations/006-cards.js';
import { apply, type Migration } from './schema.js';

/** A database's version is the number of these that it has had. */
export const MIGRATIONS: readonly Migration[] = [platform, accounts, access, library, search, cards];

export async function schemaVersion(db: Database): Promise<number> {
  const tables = isSqlite(db)
    ? sql`select 1 from sqlite_master where name = 'migrations'`
    : sql`select 1 from pg_tables where tablename = 'migrations' and schemaname = current_schema()`;
  if (!(await tables.execute(db)).rows.length) return 0;
  return (await db.selectFrom('migrations').select('version').execute()).length;
}

export function refuseNewer(version: number, known = MIGRATIONS.length) {
  if (version <= known) return;
  throw new LembraError(
    'conflict',
    `This data was written by a newer Lembra (schema ${version}; this release knows ${known}). Upgrade Lembra to open it.`,
  );
}

/** Safe when several processes start together: one migrates, and the others then find nothing to do. */
export async function migrate(
  db: Database,
  beforeUpgrade: (from: number) => Promise<unknown> = async () => {},
  migrations = MIGRATIONS,
) {
  const found = await schemaVersion(db);
  refuseNewer(found, migrations.length);
  if (found === migrations.length) return;
  if (found > 0) await beforeUpgrade(found);
  await transact(db, async (tx) => {
    await lock(tx, 'migrations');
    await sql`create table if not exists migrations (version integer primary key)`.execute(tx);
    const done = await schemaVersion(tx);
    for (const [index, migration] of migrations.entries()) {
      if (index < done) continue;
      await apply(tx, migration);
      await tx
        .insertInto('migrations')
        .values({ version: index + 1 })
        .execute();
    }
  });
}
