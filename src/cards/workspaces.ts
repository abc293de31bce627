import type { Clock } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { nextId } from './ids.js';
import { spell } from './spelling.js';

export async function createFirstWorkspace({ db, clock }: { db: Database; clock: Clock }, ownerId: string) {
  await db
    .insertInto('workspaces')
    .values({ id: nextId(), owner_id: ownerId, created_at: clock(), ...spell('name', 'Personal') })
    .execute();
}
