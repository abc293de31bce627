import { type Account, findAccount, firstAccount, insertAccount, UNCLAIMED_EMAIL } from '../access/accounts.js';
import { createFirstWorkspace } from '../cards/workspaces.js';
import type { Clock } from '../platform/clock.js';
import { type Database, lock, transact } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';

interface Place {
  db: Database;
  clock: Clock;
}

/** An account with all that it starts with. */
export function openAccount({ db, clock }: Place, email: string): Promise<Account> {
  return transact(db, async (tx) => {
    const account = await insertAccount({ db: tx, clock }, email);
    await createFirstWorkspace({ db: tx, clock }, account.id);
    return account;
  });
}

/** The account of that address; without one, the first account, which is opened if there is none. */
export async function chooseAccount({ db, clock }: Place, email?: string): Promise<Account> {
  const account = await (email === undefined ? firstAccount(db) : findAccount(db, email));
  if (account) return account;
  if (email !== undefined) {
    throw new LembraError('not_found', `There is no account for ${email}. Create it with "lembra user create".`);
  }
  return transact(db, async (tx) => {
    await lock(tx, 'first account');
    return (await firstAccount(tx)) ?? openAccount({ db: tx, clock }, UNCLAIMED_EMAIL);
  });
}
