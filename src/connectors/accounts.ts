import type { AccessServices } from '../access/access.js';
import {
  type Account,
  changeAccount,
  findAccount,
  firstAccount,
  insertAccount,
  normalEmail,
  UNCLAIMED_EMAIL,
} from '../access/accounts.js';
import { markClaimed } from '../access/claim.js';
import { type Attempt, verifyCode } from '../access/codes.js';
import { readLink, spendLink } from '../access/links.js';
import { hashPassword, storePassword } from '../access/passwords.js';
import { createFirstWorkspace } from '../cards/workspaces.js';
import type { Clock } from '../platform/clock.js';
import { type Database, lock, transact } from '../platform/database/database.js';
import type { Locale } from '../platform/database/tables/accounts.js';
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

/** For somebody invited, or let in by open sign-up. They never become the first account, which is the operator's. */
async function admitNewcomer({ db, clock }: Place, email: string, locale: Locale = 'en'): Promise<Account> {
  await chooseAccount({ db, clock });
  // Later than a first account that was opened in this same millisecond.
  const account = await openAccount({ db, clock: () => clock() + 1 }, email);
  await changeAccount(db, account.id, { locale });
  return account;
}

/** The account whose address an e-mailed code proves. Where sign-up is open, it is opened if need be. */
export async function accountByCode(services: AccessServices, attempt: Attempt, locale?: Locale): Promise<Account> {
  const email = await verifyCode(services, attempt);
  return transact(services.db, async (db) => {
    await lock(db, 'first account');
    const known = await findAccount(db, email);
    if (known) return known;
    if (services.settings.signup !== 'open') throw new LembraError('not_found', 'This account no longer exists.');
    return admitNewcomer({ db, clock: services.clock }, email, locale);
  });
}

async function claimFirstAccount(place: Place, typed: string, locale: Locale = 'en'): Promise<Account> {
  const first = await chooseAccount(place);
  const email = normalEmail(typed);
  if (email === UNCLAIMED_EMAIL) throw new LembraError('invalid_argument', 'Give an address of your own.');
  if (email !== first.email && (await findAccount(place.db, email))) {
    throw new LembraError('conflict', `There is already an account for ${email}. Choose another address.`);
  }
  await changeAccount(place.db, first.id, { email, locale });
  return { ...first, email };
}

/** Uses up a one-time link, and gives the account that now has this password. */
export async function redeemLink(
  services: AccessServices,
  { token, password, email, locale }: { token: string; password: string; email?: string; locale?: Locale },
): Promise<Account> {
  await readLink(services, token);
  const hash = await hashPassword(services, password);
  return transact(services.db, async (db) => {
    const place = { db, clock: services.clock };
    await lock(db, 'first account');
    const link = await spendLink(place, token);
    const open = { claim: claimFirstAccount, invite: admitNewcomer, reset: chooseAccount }[link.kind];
    const account = await open(place, link.email ?? email ?? '', locale);
    await storePassword(place, account.id, hash);
    await markClaimed(db, account.id);
    return account;
  });
}
