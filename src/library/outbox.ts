import type { Clock } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';

export interface Change {
  ownerId: string;
  memoryId: string;
  page?: number;
  itemId?: string;
}

/** Tells the index what to catch up with. Call it in the transaction that makes the change. */
export async function noteChange({ db, clock }: { db: Database; clock: Clock }, change: Change) {
  const { ownerId, memoryId, page = null, itemId = null } = change;
  await db
    .insertInto('index_outbox')
    .values({ owner_id: ownerId, memory_id: memoryId, page, item_id: itemId, created_at: clock() })
    .execute();
}
