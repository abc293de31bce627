import { randomUUID } from 'node:crypto';
import { iso } from '../platform/clock.js';
import { LembraError } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import type { AccessServices } from './access.js';
import { authOf } from './auth.js';

const PASSWORD_LENGTH = { least: 8, most: 128 };

export async function hashPassword(services: AccessServices, password: string) {
  const { least, most } = PASSWORD_LENGTH;
  if (password.length < least || password.length > most) {
    throw new LembraError('invalid_argument', `A password has ${least} to ${most} characters.`);
  }
  return (await (await authOf(services)).$context).password.hash(password);
}

/** Also ends what the old password could have started: every session, and every link to set another. */
export async function storePassword({ db, clock }: Pick<Platform, 'db' | 'clock'>, userId: string, password: string) {
  const change = { password, updatedAt: iso(clock()) };
  const login = { id: randomUUID(), userId, accountId: userId, providerId: 'credential', createdAt: change.updatedAt };
  await db
    .insertInto('account')
    .values({ ...login, ...change })
    .onConflict((conflict) => conflict.columns(['userId', 'providerId']).doUpdateSet(change))
    .execute();
  await db.deleteFrom('session').where('userId', '=', userId).execute();
  await db.deleteFrom('account_links').where('owner_id', '=', userId).execute();
}
