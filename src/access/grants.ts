import { randomUUID } from 'node:crypto';
import type { Updateable } from 'kysely';
import { DAY, iso, isoOrNull } from '../platform/clock.js';
import { among, type Database, type Tables } from '../platform/database/database.js';
import type { GrantKind, Level } from '../platform/database/tables/access.js';
import { LembraError } from '../platform/errors.js';
import type { AccessServices } from './access.js';
import type { Caller, Grant } from './caller.js';
import { type Scope, WHOLE_LIBRARY } from './scope.js';
import { hashSecret, newSecret } from './secrets.js';

const TOKEN_DAYS = 90;

export interface Rights {
  library: Level;
  cards: Level;
  scope: Scope;
}

/** A grant as its owner sees it: never the secret or its hash. */
export const describeGrant = (grant: Grant) => ({
  id: grant.id,
  kind: grant.kind,
  name: grant.name,
  library: grant.library,
  cards: grant.cards,
  scope: JSON.parse(grant.scope) as Scope,
  createdAt: iso(grant.created_at),
  expiresAt: isoOrNull(grant.expires_at),
  revokedAt: isoOrNull(grant.revoked_at),
  lastUsedAt: isoOrNull(grant.last_used_at),
});

/** A mistyped id would silently share less than its owner meant. One that `before` had may since have been deleted. */
export async function checkScope(db: Database, { ownerId }: Caller, { only }: Scope, before?: Grant) {
  for (const table of ['memories', 'collections'] as const) {
    const kept = new Set(before && describeGrant(before).scope.only?.[table]);
    const ids = (only?.[table] ?? []).filter((id) => !kept.has(id));
    if (!ids.length) continue;
    const owned = db.selectFrom(table).select('id').where('owner_id', '=', ownerId);
    const found = new Set((await owned.where(among(db, 'id', ids)).execute()).map(({ id }) => id));
    const unknown = ids.find((id) => !found.has(id));
    if (unknown) throw new LembraError('not_found', `This account's ${table} include none with the id "${unknown}".`);
  }
}

/** A token reads the library, for 90 days. A key has cards unless told otherwise, and lasts until revoked. */
export async function createCredential(
  { db, clock }: AccessServices,
  owner: Caller,
  { kind, name, ...rights }: { kind: 'token' | 'key'; name: string } & Partial<Rights>,
) {
  const { library = 'none', cards = 'write', scope = WHOLE_LIBRARY } = rights;
  await checkScope(db, owner, scope);
  const secret = newSecret(kind);
  const now = clock();
  const powers = kind === 'token' ? ({ library: 'read', cards: 'none' } as const) : { library, cards };
  refuseNarrowWriter({ ...powers, scope });
  const grant = await db
    .insertInto('grants')
    .values({
      id: randomUUID(),
      owner_id: owner.ownerId,
      kind,
      name,
      secret_hash: hashSecret(secret),
      ...powers,
      scope: JSON.stringify(scope),
      created_at: now,
      expires_at: kind === 'token' ? now + TOKEN_DAYS * DAY : null,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return { ...describeGrant(grant), secret };
}

/** Importing tells whether a file is already there, and editing shows it: neither can be kept to a part. */
function refuseNarrowWriter({ library, scope }: Rights) {
  if (library !== 'write' || (!scope.only && WHOLE_LIBRARY.types.every((type) => scope.types.includes(type)))) return;
  throw new LembraError(
    'invalid_argument',
    'A key that edits the library sees all of it. Make it read-only to narrow it.',
  );
}

const owned = (db: Database, { ownerId }: Caller) =>
  db.selectFrom('grants').selectAll().where('owner_id', '=', ownerId);

export async function listGrants(db: Database, owner: Caller, kind?: GrantKind) {
  const grants = owned(db, owner).orderBy('created_at', 'desc');
  return (await (kind ? grants.where('kind', '=', kind) : grants).execute()).map(describeGrant);
}

async function requireGrant(db: Database, owner: Caller, id: string) {
  const grant = await owned(db, owner).where('id', '=', id).executeTakeFirst();
  if (grant) return grant;
  throw new LembraError('not_found', 'This account has no token, key or connection with that id.');
}

/** Holds from the next call, on every replica. */
async function update({ db, grantCache }: AccessServices, grant: Grant, change: Updateable<Tables['grants']>) {
  await db.updateTable('grants').set(change).where('id', '=', grant.id).execute();
  if (grant.secret_hash) await grantCache.changed(grant.secret_hash);
  return describeGrant({ ...grant, ...change });
}

export async function revokeGrant(services: AccessServices, owner: Caller, id: string) {
  const grant = await requireGrant(services.db, owner, id);
  return update(services, grant, { revoked_at: grant.revoked_at ?? services.clock() });
}

export async function changeGrant(
  services: AccessServices,
  owner: Caller,
  id: string,
  change: Partial<Rights> & { name?: string },
) {
  const grant = await requireGrant(services.db, owner, id);
  const { name = grant.name, library = grant.library, cards = grant.cards, scope = JSON.parse(grant.scope) } = change;
  if (grant.kind === 'token' && (library !== 'read' || cards !== 'none')) {
    throw new LembraError('invalid_argument', 'A token only reads the library. Create a key for anything more.');
  }
  if (grant.kind === 'oauth' && library === 'write') {
    throw new LembraError('invalid_argument', 'A connection cannot edit the library. Create a key for that.');
  }
  refuseNarrowWriter({ library, cards, scope });
  if (change.scope) await checkScope(services.db, owner, scope, grant);
  return update(services, grant, { name, library, cards, scope: JSON.stringify(scope) });
}
