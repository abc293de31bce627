import { DAY, HOUR, MINUTE } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { sendMail } from '../platform/mail.js';
import type { AccessServices } from './access.js';
import { normalEmail, UNCLAIMED_EMAIL } from './accounts.js';
import { LETTERS } from './letters.js';
import { createResetLink } from './links.js';
import { takeTurn, throttle } from './throttle.js';

/** Refuses a network that asks for too much mail. Gives 0 if this address may have more, else the wait. */
export async function takeMailTurn(
  services: AccessServices,
  kind: keyof typeof LETTERS,
  network: string,
  email: string,
) {
  await throttle(services, `mail from ${network}`, [10, 15 * MINUTE], [30, HOUR], [100, DAY]);
  return takeTurn(services, `${kind} to ${email}`, [3, MINUTE], [5, 15 * MINUTE], [10, DAY]);
}

export const findRecipient = (db: Database, email: string) =>
  db
    .selectFrom('user')
    .select(['id', 'email', 'locale'])
    .where('email', '=', email)
    .where('email', '!=', UNCLAIMED_EMAIL)
    .executeTakeFirst();

/** Ends the same way whether or not the address has an account. */
export async function mailResetLink(services: AccessServices, network: string, typed: string) {
  const { db, settings } = services;
  const to = normalEmail(typed);
  if (await takeMailTurn(services, 'reset', network, to)) return;
  const account = await findRecipient(db, to);
  const link = account && (await createResetLink(services, account)).link;
  await sendMail(settings, link ? { to, ...LETTERS.reset[account.locale](link, settings.publicUrl) } : undefined);
}
