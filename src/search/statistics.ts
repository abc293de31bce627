import { type RawBuilder, sql } from 'kysely';
import { among, type Database, isSqlite, lock, transact } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { spellingKey } from './analysis/keys.js';

export type Counts = Map<string, number>;

const GAP = '!';

/** The owner's counts for those of the keys that occur. Refuses while the engine lacks part of their library. */
export async function readCounts(db: Database, ownerId: string, keys: string[]): Promise<Counts> {
  // Shown the hundreds of spellings that a typo may stand for, PostgreSQL would rather read the whole table.
  const wanted = isSqlite(db)
    ? among(db, 'key', keys)
    : sql`key = any((select string_to_array(${keys.join(' ')}, ' '))::text[])`;
  const { rows } = await sql<{ key: string; count: number }>`select key, count from index_statistics
    where owner_id = ${ownerId} and ${wanted}
    union all select ${sql.lit(GAP)}, 1 where exists (select 1 from index_gaps where owner_id = ${ownerId})`.execute(
    db,
  );
  const counts = new Map(rows.map(({ key, count }) => [key, count]));
  if (!counts.has(GAP)) return counts;
  throw new LembraError('unavailable', 'The search index is being rebuilt. Try again shortly.', {
    retryAfterSeconds: 10,
  });
}

/** The owner's commonest words that start with `prefix`. */
export async function completions(db: Database, ownerId: string, prefix: string, limit: number) {
  const rows = await db
    .selectFrom('index_statistics')
    .select('key')
    .where('owner_id', '=', ownerId)
    .where('key', '>=', spellingKey(prefix))
    .where('key', '<', spellingKey(`${prefix}\u{10ffff}`))
    .orderBy('count', 'desc')
    .orderBy('key')
    .limit(limit)
    .execute();
  return rows.map(({ key }) => key.slice(spellingKey('').length));
}

/** The entries of some parts' tallies, as rows of `key` and `count`. */
function tallies(db: Database, condition: unknown) {
  const entries = sql.raw(isSqlite(db) ? 'json_each(tally)' : 'json_each_text(tally::json)');
  return sql`select entry.key as key, cast(entry.value as integer) as count
    from index_parts cross join ${entries} as entry where ${condition}`;
}

/** Writers of one owner's statistics take turns, or they would deadlock on the rows that they share. */
const takeTurn = (tx: Database, ownerId: string) => lock(tx, `statistics:${ownerId}`);

async function apply(tx: Database, ownerId: string, changes: RawBuilder<unknown>, sign: 1 | -1) {
  await takeTurn(tx, ownerId);
  await sql`insert into index_statistics (owner_id, key, count)
    select ${ownerId}, key, ${sql.lit(sign)} * sum(count) from (${changes}) as changes where true group by key
    on conflict (owner_id, key) do update set count = index_statistics.count + excluded.count`.execute(tx);
}

/** Call it in the transaction that inserts the parts. */
export const countParts = (tx: Database, ownerId: string, partIds: number[]) =>
  apply(tx, ownerId, tallies(tx, among(tx, 'index_parts.id', partIds)), 1);

/** Deletes the parts' rows, and with them their share of the statistics. */
export function discardParts(db: Database, ownerId: string, partIds: number[]) {
  return transact(db, async (tx) => {
    const entries = tallies(tx, among(tx, 'index_parts.id', partIds));
    await apply(tx, ownerId, entries, -1);
    await sql`delete from index_statistics
      where owner_id = ${ownerId} and count <= 0 and key in (select key from (${entries}) as entries)`.execute(tx);
    await tx
      .deleteFrom('index_parts')
      .where(among(tx, 'id', partIds))
      .execute();
  });
}

/** By how much each count falls short of the sum of the tallies. */
const drift = (db: Database, ownerId: string) => sql`select key, sum(count) as count from (
    ${tallies(db, sql`owner_id = ${ownerId}`)}
    union all select key, -count from index_statistics where owner_id = ${ownerId}
  ) as sides group by key having sum(count) <> 0`;

export async function wrongCounts(db: Database, ownerId: string) {
  const { rows } = await sql<{ wrong: number }>`select count(*) as wrong from (${drift(db, ownerId)}) as drift`.execute(
    db,
  );
  return rows[0]?.wrong ?? 0;
}

export function mendCounts(db: Database, ownerId: string) {
  return transact(db, async (tx) => {
    await apply(tx, ownerId, drift(tx, ownerId), 1);
    await tx.deleteFrom('index_statistics').where('owner_id', '=', ownerId).where('count', '<=', 0).execute();
  });
}

export async function countedOwners(db: Database) {
  const owners = db.selectFrom('index_parts').select('owner_id');
  const rows = await owners.union(db.selectFrom('index_statistics').select('owner_id')).execute();
  return rows.map(({ owner_id }) => owner_id);
}
