import { randomUUID } from 'node:crypto';
import { DAY, HOUR, iso } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { randomId } from '../platform/ids.js';
import type { Platform } from '../platform/platform.js';
import type { Settings } from '../platform/settings.js';
import { type Account, findAccount, firstAccount, normalEmail, UNCLAIMED_EMAIL } from './accounts.js';
import { claimSecret } from './claim.js';
import { hashSecret } from './secrets.js';

type LinkKind = 'claim' | 'invite' | 'reset';

const LIFETIME = { invite: 7 * DAY, reset: HOUR };

type Place = Pick<Platform, 'db' | 'clock'>;
type Site = Place & { settings: Settings };

/** The secret is in the fragment, which no proxy or log sees. */
export const linkTo = ({ publicUrl }: Settings, kind: LinkKind, secret: string) => `${publicUrl}/${kind}#${secret}`;

async function createLink({ db, clock, settings }: Site, kind: 'invite' | 'reset', email: string, ownerId?: string) {
  const secret = randomId(32);
  const row = { id: randomUUID(), kind, email, owner_id: ownerId, expires_at: clock() + LIFETIME[kind] };
  await db
    .insertInto('account_links')
    .values({ ...row, secret_hash: hashSecret(secret) })
    .execute();
  return { id: row.id, email, link: linkTo(settings, kind, secret), expiresAt: iso(row.expires_at) };
}

export async function createInvitation(site: Site, typed: string) {
  const email = normalEmail(typed);
  if (await findAccount(site.db, email)) throw new LembraError('conflict', `There is already an account for ${email}.`);
  await site.db.deleteFrom('account_links').where('email', '=', email).execute();
  return createLink(site, 'invite', email);
}

export async function createResetLink(site: Site, { id, email }: Account) {
  if (email !== UNCLAIMED_EMAIL) return createLink(site, 'reset', email, id);
  throw new LembraError('conflict', 'Nobody has claimed this account yet. Use the link that "lembra serve" prints.');
}

const liveLinks = ({ db, clock }: Place) =>
  db.selectFrom('account_links').selectAll().where('expires_at', '>', clock());

export async function listInvitations(place: Place) {
  const rows = await liveLinks(place).where('kind', '=', 'invite').orderBy('expires_at', 'desc').execute();
  return rows.map(({ id, email, expires_at }) => ({ id, email, expiresAt: iso(expires_at) }));
}

export async function cancelInvitation(db: Database, id: string) {
  await db.deleteFrom('account_links').where('id', '=', id).where('kind', '=', 'invite').execute();
}

/** What a link is for. It has no address only when it claims an account that has none yet. */
export async function readLink(place: Place, token: string): Promise<{ kind: LinkKind; email: string | null }> {
  const hash = hashSecret(token);
  const link = await liveLinks(place).where('secret_hash', '=', hash).executeTakeFirst();
  if (link) return { kind: link.kind, email: link.email };
  const claim = await claimSecret(place.db);
  if (!claim || hashSecret(claim) !== hash) {
    throw new LembraError('not_found', 'This link was already used, or has expired. Ask for a new one.');
  }
  const { email = UNCLAIMED_EMAIL } = (await firstAccount(place.db)) ?? {};
  return { kind: 'claim', email: email === UNCLAIMED_EMAIL ? null : email };
}

/** Ends this link and any other to the same address. Call it in a transaction that others wait for. */
export async function spendLink(place: Place, token: string) {
  const link = await readLink(place, token);
  if (link.email) await place.db.deleteFrom('account_links').where('email', '=', link.email).execute();
  return link;
}
