import type { Database } from '../platform/database/database.js';
import { settledFact } from '../platform/database/installation.js';
import { randomId } from '../platform/ids.js';
import { isFirstAccount } from './accounts.js';

export async function isClaimed(db: Database) {
  const first = db.selectFrom('user').select('claimed').orderBy('createdAt').orderBy('id').limit(1);
  return Boolean((await first.executeTakeFirst())?.claimed);
}

/** The secret that claims the first account, until somebody signs in to it. Every process and restart gives the same. */
export async function claimSecret(db: Database) {
  return (await isClaimed(db)) ? undefined : settledFact(db, 'claim', () => randomId(32));
}

export async function markClaimed(db: Database, accountId: string) {
  const fresh = db.updateTable('user').set({ claimed: 1 }).where('id', '=', accountId).where('claimed', '=', 0);
  // Forgotten, so that the old link does not come back to life if this account is deleted.
  if ((await fresh.executeTakeFirst()).numUpdatedRows && (await isFirstAccount(db, accountId))) {
    await db.deleteFrom('installation').where('name', '=', 'claim').execute();
  }
}
