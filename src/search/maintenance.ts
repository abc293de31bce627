import { sql } from 'kysely';
import type { Database } from '../platform/database/database.js';
import { asLembraError } from '../platform/errors.js';
import type { SearchServices } from './engine.js';
import { syncIndex } from './indexing.js';
import { BLOCK_PAGES } from './parts.js';
import { ensureIndex, indexState, queueEverything } from './stamp.js';
import { countedOwners, mendCounts, wrongCounts } from './statistics.js';

/** What `reindex` can rebuild. `index_chunks` is SQLite's only, and FTS5 keeps it in the tables named after it. */
export const DERIVED_TABLES: readonly string[] = [
  'index_identity',
  'index_parts',
  'index_statistics',
  'index_gaps',
  ...['', '_config', '_content', '_data', '_docsize', '_idx'].map((suffix) => `index_chunks${suffix}`),
];

/** Indexes every memory again. Each is served from its old entries until its new ones are confirmed. */
export async function reindex(
  services: SearchServices,
  onProgress?: (done: number, total: number) => void,
): Promise<{ memories: number }> {
  const { db, engine } = services;
  await ensureIndex(services);
  const ends = db.selectFrom('index_parts').select(({ fn }) => [fn.min('id').as('first'), fn.max('id').as('last')]);
  const { last } = await ends.executeTakeFirstOrThrow();
  await queueEverything(services);
  const waiting = await db.selectFrom('index_outbox').select('memory_id').distinct().execute();
  for (const [index, { memory_id }] of waiting.entries()) {
    await syncIndex(services, memory_id);
    onProgress?.(index + 1, waiting.length);
  }
  // Whatever is older than every recorded part is a stray.
  await engine.removeBefore((await ends.executeTakeFirstOrThrow()).first ?? (last ?? 0) + 1);
  for (const ownerId of await countedOwners(db)) if (await wrongCounts(db, ownerId)) await mendCounts(db, ownerId);
  const live = db.selectFrom('memories').where('deleted_at', 'is', null).where('revision', '>', 0);
  return live.select(({ fn }) => fn.countAll<number>().as('memories')).executeTakeFirstOrThrow();
}

/** Memories, with nothing pending, whose parts are not one for each block of pages and each item. */
async function misindexed(db: Database) {
  const live = sql`memories.deleted_at is null and memories.revision > 0`;
  const { rows } = await sql<{ id: string }>`select distinct id from (
      select id, revision, (page_count + ${sql.lit(BLOCK_PAGES - 1)}) / ${sql.lit(BLOCK_PAGES)} as parts, '#' as unit
        from memories where ${live}
      union all select memory_id, 0, 1, items.id from items join memories on memories.id = memory_id where ${live}
      union all select memory_id, revision, -1, '#' from index_parts where unit like '#%'
      union all select memory_id, 0, -1, unit from index_parts where unit not like '#%'
    ) as sides where id not in (select memory_id from index_outbox)
    group by id, revision, unit having sum(parts) <> 0`.execute(db);
  return rows.map(({ id }) => id);
}

async function engineProblems(services: SearchServices) {
  const { db, engine } = services;
  const recorded = async () => {
    const { rows } = await sql<{ chunks: number; last: number; pending: number }>`select
      coalesce(sum(chunks), 0) as chunks, max(id) as last, (select count(*) from index_outbox) as pending
      from index_parts`.execute(db);
    return rows[0];
  };
  const before = await recorded();
  if ((await indexState(services)) === 'lost') return before?.chunks ? ['The search engine has lost its index.'] : [];
  const [held, after] = [await engine.size(), await recorded()];
  // While anything is being indexed, the two rightly differ.
  if (after?.pending || JSON.stringify(before) !== JSON.stringify(after) || held === after?.chunks) return [];
  return [`The search engine holds ${held} chunks, and the database records ${after?.chunks}.`];
}

/** Checks the library against the recorded parts, and those against the statistics and the engine. */
export async function checkIndex(services: SearchServices): Promise<string[]> {
  const { db } = services;
  const problems = (await misindexed(db)).map((id) => `The index does not match memory ${id}.`);
  for (const ownerId of await countedOwners(db)) {
    const wrong = await wrongCounts(db, ownerId);
    if (wrong) problems.push(`The search statistics of account ${ownerId} have ${wrong} wrong counts.`);
  }
  return [...problems, ...(await engineProblems(services).catch((error) => [asLembraError(error).message]))];
}

/** Throws when the engine cannot serve. It sets up a new one, so readiness waits for no worker. */
export async function indexReady(services: SearchServices): Promise<void> {
  await ensureIndex(services);
}
