import type { Caller } from '../access/caller.js';
import { DAY } from '../platform/clock.js';
import { transact } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { cancelJobs } from '../platform/queue/jobs.js';
import { importing, queueStep } from './import-jobs.js';
import { findTwin, lockLibrary } from './imports.js';
import { owned, requireOwned } from './memories.js';
import { noteChange } from './outbox.js';

export const BIN_DAYS = 30;

/** Hidden from the next call on. An import under way stops, and starts again if the memory is restored. */
export function binMemory({ db, clock }: Platform, owner: Caller, id: string) {
  return transact(db, async (tx) => {
    await lockLibrary(tx, owner.ownerId);
    if ((await requireOwned(tx, owner, id)).deleted_at !== null) return;
    await cancelJobs(tx, id);
    await tx.updateTable('memories').set({ deleted_at: clock() }).where('id', '=', id).execute();
    await noteChange({ db: tx, clock }, { ownerId: owner.ownerId, memoryId: id });
  });
}

export function restoreMemory(platform: Platform, owner: Caller, id: string) {
  return importing(platform, async (within) => {
    const { db } = within;
    await lockLibrary(db, owner.ownerId);
    const memory = await requireOwned(db, owner, id);
    if (memory.deleted_at === null) return;
    for (const column of ['link_key', 'file_key'] as const) {
      const twin = memory[column] && (await findTwin(db, owner, column, memory[column]));
      if (twin) throw new LembraError('conflict', `It was imported again, as "${twin.title}". Remove that one first.`);
    }
    await db.updateTable('memories').set({ deleted_at: null }).where('id', '=', id).execute();
    await noteChange(within, { ownerId: owner.ownerId, memoryId: id });
    if (memory.status !== 'queued' && memory.status !== 'working') return;
    await queueStep(within, memory, { lane: memory.stage === 'fetch' ? 'fetch' : 'extract' });
  });
}

/** Deletes for good one memory of the bin, or all of them. Gives how many. */
export async function emptyBin({ db }: Platform, owner: Caller, id?: string) {
  const binned = owned(db, owner).select('id').where('deleted_at', 'is not', null);
  const rows = await (id ? binned.where('id', '=', id) : binned).execute();
  if (id && !rows.length) throw new LembraError('not_found', 'No such memory is in the bin.');
  for (const row of rows) {
    await db.deleteFrom('memories').where('id', '=', row.id).where('deleted_at', 'is not', null).execute();
  }
  return rows.length;
}

/** Deletes what has had its time in the bin, and the rows that forwarded imports left. */
export async function purgeExpired({ db, clock }: Platform) {
  const expired = db
    .selectFrom('memories')
    .select('id')
    .where((eb) =>
      eb.or([
        eb('deleted_at', '<', clock() - BIN_DAYS * DAY),
        eb('status', '=', 'forwarded').and('created_at', '<', clock() - DAY),
      ]),
    );
  // One at a time, since each takes its pages with it.
  for (const { id } of await expired.execute()) {
    await db
      .deleteFrom('memories')
      .where('id', 'in', expired.where('id', '=', id))
      .execute();
  }
}
