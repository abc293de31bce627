import { sql } from 'kysely';
import { type Database, transact } from '../platform/database/database.js';
import { randomId } from '../platform/ids.js';
import { withLease } from '../platform/leases.js';
import { ANALYSER_VERSION } from './analysis/keys.js';
import type { SearchServices } from './engine.js';

/** `outdated`: another analyser built it, and it serves while it is rebuilt. `lost`: it is not this database's. */
export async function indexState({ db, engine }: SearchServices) {
  const [identity, stamp] = await Promise.all([readIdentity(db), engine.readStamp()]);
  const [name, version] = stamp?.split(' ') ?? [];
  if (!identity || name !== identity) return 'lost';
  // During a rolling upgrade, the older release must not undo the newer one's rebuild.
  return Number(version) >= ANALYSER_VERSION ? 'current' : 'outdated';
}

const readIdentity = async (db: Database) =>
  (await db.selectFrom('index_identity').select('name').executeTakeFirst())?.name;

/** Puts into the outbox every memory that is, or ought to be, in the index. */
export async function queueEverything({ db, clock }: Pick<SearchServices, 'db' | 'clock'>) {
  await sql`insert into index_outbox (owner_id, memory_id, created_at)
    select owner_id, id, ${sql.lit(clock())} from memories where deleted_at is null and revision > 0
    union select owner_id, memory_id, ${sql.lit(clock())} from index_parts`.execute(db);
}

/** Sets up an engine that is new or was wiped, and queues whatever must be indexed again. True if it had to. */
export async function ensureIndex(services: SearchServices): Promise<boolean> {
  if ((await indexState(services)) === 'current') return false;
  const { db, engine, clock } = services;
  await withLease(services, 'index-setup', async () => {
    const state = await indexState(services);
    if (state === 'current') return;
    const name = (state === 'outdated' && (await readIdentity(db))) || randomId();
    await transact(db, async (tx) => {
      await queueEverything({ db: tx, clock });
      if (state === 'outdated') return;
      await tx.deleteFrom('index_identity').execute();
      await tx.insertInto('index_identity').values({ slot: 1, name }).execute();
      await sql`insert into index_gaps (memory_id, owner_id) select id, owner_id from memories
        where deleted_at is null and revision > 0 and (status = 'ready' or id in (select memory_id from index_parts))
        on conflict do nothing`.execute(tx);
    });
    if (state === 'lost') await engine.reset();
    await engine.writeStamp(`${name} ${ANALYSER_VERSION}`);
  });
  return true;
}
