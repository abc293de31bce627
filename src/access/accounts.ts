import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Clock, iso } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import type { Locale } from '../platform/database/tables/accounts.js';
import { LembraError } from '../platform/errors.js';

export interface Account {
  id: string;
  email: string;
}

/** The address of a first account that a command made before anybody claimed it. */
export const UNCLAIMED_EMAIL = 'owner@lembra.invalid';

export function normalEmail(typed: string) {
  const email = typed.trim().toLowerCase();
  // The same rule as better-auth's, or an account could be opened that cannot sign in.
  if (email.length <= 256 && z.regexes.email.test(email)) return email;
  throw new LembraError('invalid_argument', 'That is not an e-mail address. Write it like name@example.com.');
}

/** The account's own row. `connectors/accounts.ts` opens a whole account. */
export async function insertAccount({ db, clock }: { db: Database; clock: Clock }, typed: string): Promise<Account> {
  const email = normalEmail(typed);
  const now = iso(clock());
  const account = await db
    .insertInto('user')
    .values({ id: randomUUID(), email, name: '', emailVerified: 1, createdAt: now, updatedAt: now })
    .onConflict((conflict) => conflict.column('email').doNothing())
    .returning(['id', 'email'])
    .executeTakeFirst();
  if (account) return account;
  throw new LembraError('conflict', `There is already an account for ${email}.`);
}

const accounts = (db: Database) => db.selectFrom('user').select(['id', 'email']).orderBy('createdAt').orderBy('id');

export const listAccounts = (db: Database): Promise<Account[]> => accounts(db).execute();

export const firstAccount = (db: Database): Promise<Account | undefined> => accounts(db).limit(1).executeTakeFirst();

export const findAccount = (db: Database, email: string): Promise<Account | undefined> =>
  accounts(db).where('email', '=', normalEmail(email)).executeTakeFirst();

/** The first account runs the installation: commands act as it, and only it invites. */
export const isFirstAccount = async (db: Database, id: string) => (await firstAccount(db))?.id === id;

export async function describeAccount(db: Database, id: string) {
  const { email, locale, password } = await db
    .selectFrom('user')
    .leftJoin('account', 'account.userId', 'user.id')
    .select(['email', 'locale', 'password'])
    .where('user.id', '=', id)
    .executeTakeFirstOrThrow();
  return { id, email, locale, hasPassword: password !== null, mayInvite: await isFirstAccount(db, id) };
}

export async function changeAccount(db: Database, id: string, change: { email?: string; locale?: Locale }) {
  await db.updateTable('user').set(change).where('id', '=', id).execute();
}
