import { sql } from 'kysely';
import { importing, queueStep } from '../../library/import-jobs.js';
import { lockLibrary } from '../../library/imports.js';
import { type Database, isSqlite, snapshot } from '../../platform/database/database.js';
import type { CareServices } from '../services.js';
import { virtualTables } from '../tables.js';
import type { Check } from './problem.js';

export const checkStorage: Check = async function* ({ db }) {
  if (!isSqlite(db)) return;
  const { rows } = await snapshot(db, async (tx) => {
    // FTS5 checks the layout that this connection last read, and takes a change since then for damage.
    for (const name of await virtualTables(tx)) await sql`select 1 from ${sql.id(name)} limit 1`.execute(tx);
    return sql<{ fault: string }>`select quick_check as fault from pragma_quick_check
      union select 'rows of ' || "table" || ' point at nothing in ' || parent from pragma_foreign_key_check`.execute(
      tx,
    );
  });
  for (const { fault } of rows) if (fault !== 'ok') yield { text: `The database is damaged: ${fault}.` };
};

/** Memories that no job is working on. */
const idle = (db: Database) =>
  db
    .selectFrom('memories')
    .select(['id', 'owner_id', 'stage', 'revision', 'upload'])
    .where(sql<boolean>`not exists (select 1 from jobs where subject = memories.id)`);

const stranded = (db: Database) =>
  idle(db).where('deleted_at', 'is', null).where('status', 'in', ['queued', 'working']);

const incomplete = (db: Database) =>
  idle(db)
    .where('deleted_at', 'is', null)
    .where(sql<boolean>`(status = 'ready' and revision = 0 or revision > 0 and (
      not exists (select 1 from revisions where memory_id = memories.id and number = memories.revision)
      or page_count <> (select count(*) from pages where memory_id = memories.id and revision = memories.revision)))`);

/** Queues a memory's import, if under its library's lock it is still among the `faulty`. */
function importAnew(services: CareServices, faulty: typeof idle, { id, owner_id }: { id: string; owner_id: string }) {
  return importing(services, async (within) => {
    await lockLibrary(within.db, owner_id);
    const memory = await faulty(within.db).where('id', '=', id).executeTakeFirst();
    if (!memory) return;
    // Text that reads the same as before would not be written again.
    if (faulty === incomplete) {
      const revisions = within.db.updateTable('revisions').where('memory_id', '=', id);
      await revisions.where('number', '=', memory.revision).set({ text_hash: '' }).execute();
    }
    await queueStep(within, memory, { lane: memory.stage === 'fetch' || !memory.upload ? 'fetch' : 'extract' });
  });
}

export const checkMemories: Check = async function* (services) {
  for (const [faulty, fault] of [
    [incomplete, 'lacks some of its pages'],
    [stranded, 'waits for a job that does not exist'],
  ] as const) {
    for (const memory of await faulty(services.db).execute()) {
      yield { text: `Memory ${memory.id} ${fault}.`, repair: () => importAnew(services, faulty, memory) };
    }
  }
};
