import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { type Database, lock, transact } from '../../platform/database/database.js';
import type { AccessServices } from '../access.js';
import type { Caller } from '../caller.js';
import { checkScope, type Rights } from '../grants.js';

/** Carries a connection's id into better-auth, which writes it on the code and then on every token. */
export const connectionBeingAllowed = new AsyncLocalStorage<string>();

const live = (db: Database) => db.selectFrom('grants').selectAll().where('revoked_at', 'is', null);

export const isLive = async (db: Database, id: string | null | undefined) =>
  Boolean(id && (await live(db).where('id', '=', id).executeTakeFirst()));

export const findConnection = (db: Database, { ownerId }: Caller, clientId: string) =>
  live(db).where('owner_id', '=', ownerId).where('client_id', '=', clientId).executeTakeFirst();

/** Allowing a client again keeps its connection, and with it its name, its workspace and its review keys. */
export function saveConnection(
  { db, clock }: AccessServices,
  owner: Caller,
  client: { id: string; name: string },
  { scope, ...levels }: Rights,
) {
  return transact(db, async (tx) => {
    await lock(tx, `connections of ${owner.ownerId}`);
    const known = await findConnection(tx, owner, client.id);
    await checkScope(tx, owner, scope, known);
    const id = known?.id ?? randomUUID();
    const rights = { ...levels, scope: JSON.stringify(scope) };
    await tx
      .insertInto('grants')
      .values({
        id,
        owner_id: owner.ownerId,
        kind: 'oauth',
        name: client.name,
        client_id: client.id,
        created_at: clock(),
        ...rights,
      })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(rights))
      .execute();
    return id;
  });
}
