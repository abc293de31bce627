import type { Database } from '../../platform/database/database.js';
import { clip } from '../../platform/text.js';

export const UNUSED_CLIENTS = 2000;

/** Anybody may register, so of the clients that nobody has allowed only the newest are kept. */
export async function forgetUnusedClients(db: Database) {
  const allowed = db.selectFrom('grants').select('client_id').where('client_id', 'is not', null);
  const unused = db.selectFrom('oauthClient').select('id').where('clientId', 'not in', allowed);
  const oldest = unused.orderBy('createdAt', 'desc').limit(UNUSED_CLIENTS).offset(UNUSED_CLIENTS);
  await db.deleteFrom('oauthClient').where('id', 'in', oldest).execute();
}

/** A client chooses its own name, so it may hold nothing that hides or reorders the text around it. */
export const plainName = (name: string) => name.replace(/[\p{C}\s]+/gu, ' ').trim();

export async function clientName(db: Database, clientId: string) {
  const client = await db.selectFrom('oauthClient').select('name').where('clientId', '=', clientId).executeTakeFirst();
  return clip(plainName(client?.name ?? ''), 120);
}
