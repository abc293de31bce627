import type { Caller } from '../../access/caller.js';
import { importing, queueStep } from '../../library/import-jobs.js';
import { findTwin, lockLibrary } from '../../library/imports.js';
import { owned, titleColumns } from '../../library/memories.js';
import { noteChange } from '../../library/outbox.js';
import { batches, type Database } from '../../platform/database/database.js';
import type { Platform } from '../../platform/platform.js';
import { placeIds, substitute } from './ids.js';
import type { Archive } from './open.js';
import type { Archived } from './records.js';

type Memory = Archived<'memories'> & { revisions: Archived<'revisions'>[] };

const KEYS = ['link_key', 'file_key'] as const;

async function twinsOf(db: Database, owner: Caller, memory: Memory) {
  const keys = memory.deleted_at === null ? KEYS : [];
  const twins: string[] = [];
  for (const key of keys) {
    const twin = memory[key] && (await findTwin(db, owner, key, memory[key]));
    if (twin) twins.push(twin.id);
  }
  return twins;
}

/** A memory of the account's can stand for an archived one if every address means the same in both. */
async function standsFor(db: Database, owner: Caller, id: string, { revisions }: Memory) {
  const rows = await owned(db, owner)
    .leftJoin('revisions', 'memory_id', 'memories.id')
    .select(['number', 'text_hash'])
    .where('memories.id', '=', id)
    .where('status', '<>', 'forwarded')
    .execute();
  const hashes = new Map(rows.map((row) => [row.number, row.text_hash]));
  return rows.length > 0 && revisions.every(({ number, text_hash }) => hashes.get(number) === text_hash);
}

/** Finds the memory that stands for this one, or else makes it a row that nobody sees until `reveal`. */
async function place({ db, clock }: Platform, owner: Caller, memory: Memory) {
  const { ownerId } = owner;
  for (const id of await twinsOf(db, owner, memory))
    if (await standsFor(db, owner, id, memory)) return { id, fresh: false };
  const texts = memory.revisions.map(({ text_hash }) => text_hash).join();
  // The second serves when the account has this id with another text.
  for (let wanted = memory.id; ; wanted = substitute(ownerId, wanted, texts)) {
    // What an interrupted import left of it.
    const { id: left } = (await placeIds(db, ownerId, 'memory', [wanted]))(wanted);
    const mine = db.deleteFrom('memories').where('owner_id', '=', ownerId).where('id', '=', left);
    await mine.where('status', '=', 'forwarded').execute();
    const { id, present } = (await placeIds(db, ownerId, 'memory', [wanted]))(wanted);
    if (present && (await standsFor(db, owner, id, memory))) return { id, fresh: false };
    if (present) continue;
    // A forwarded row is in no list, and housekeeping removes one that is left.
    const hidden = { id, owner_id: ownerId, status: 'forwarded', source: memory.source, origin: '' } as const;
    await db
      .insertInto('memories')
      .values({ ...hidden, ...titleColumns(''), created_at: clock() })
      .execute();
    return { id, fresh: true };
  }
}

function reveal(platform: Platform, owner: Caller, id: string, memory: Memory) {
  const { revisions, ...columns } = memory;
  return importing(platform, async (within) => {
    const { db } = within;
    await lockLibrary(db, owner.ownerId);
    for (const batch of batches(revisions, 500)) {
      await db
        .insertInto('revisions')
        .values(batch.map((row) => ({ ...row, memory_id: id })))
        .execute();
    }
    // Beside a twin with another text, it keeps its pages and items, and the twin keeps the keys.
    const keys = (await twinsOf(db, owner, memory)).length ? { link_key: null, file_key: null } : {};
    const page_count = revisions.find(({ number }) => number === memory.revision)?.page_count ?? 0;
    const whole = { ...columns, id, ...titleColumns(memory.title), ...keys, page_count, progress: 1 };
    await db.updateTable('memories').set(whole).where('id', '=', id).execute();
    await noteChange(within, { ownerId: owner.ownerId, memoryId: id });
    if (memory.deleted_at !== null || memory.status === 'ready' || memory.status === 'failed') return;
    await queueStep(within, { id, owner_id: owner.ownerId }, { lane: memory.stage === 'fetch' ? 'fetch' : 'extract' });
  });
}

/** Gives the id that each archived memory has here, and the archived ids of those that were added. */
export async function readMemories(platform: Platform, owner: Caller, archive: Archive) {
  const memories = new Map<string, Memory>(
    (await archive.all('memories')).map((row) => [row.id, { ...row, revisions: [] }]),
  );
  for (const revision of await archive.all('revisions')) memories.get(revision.memory_id)?.revisions.push(revision);
  const ids = new Map<string, string>();
  const added = new Map<string, string>();
  for (const memory of memories.values()) {
    const { id, fresh } = await place(platform, owner, memory);
    ids.set(memory.id, id);
    if (fresh) added.set(memory.id, id);
  }
  for await (const part of archive.read('pages')) {
    const pages = part.flatMap((page) => {
      const memory_id = added.get(page.memory_id);
      return memory_id ? { ...page, memory_id } : [];
    });
    for (const batch of batches(pages, 250)) await platform.db.insertInto('pages').values(batch).execute();
  }
  for (const [archived, id] of added) await reveal(platform, owner, id, memories.get(archived) as Memory);
  return { ids, added };
}
