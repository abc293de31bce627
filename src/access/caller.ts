import type { Selectable } from 'kysely';
import type { Tables } from '../platform/database/database.js';
import type { GrantKind, Level } from '../platform/database/tables/access.js';
import { NO_LIBRARY, type Scope, WHOLE_LIBRARY } from './scope.js';

declare const authenticated: unique symbol;

export type Grant = Selectable<Tables['grants']>;

interface Identity {
  ownerId: string;
  /** The token, key or OAuth connection. Null for the owner in person: the web app or a command. */
  grantId: string | null;
  kind: GrantKind | 'owner';
  library: Level;
  cards: Level;
  scope: Scope;
}

/** Who is calling, and what they may see. Only this file makes one, so a forgotten check does not compile. */
export type Caller = Readonly<Identity> & { readonly [authenticated]: true };

const vouch = (identity: Identity) => identity as Caller;

/** For a signed-in session, a command run by the operator, or a job that the owner asked for. */
export const actAsOwner = (ownerId: string) =>
  vouch({ ownerId, grantId: null, kind: 'owner', library: 'write', cards: 'write', scope: WHOLE_LIBRARY });

/** For a grant whose secret was presented, and which is neither revoked nor expired. */
export const actAsGrant = ({ id, owner_id, kind, library, cards, scope }: Grant) =>
  vouch({
    ownerId: owner_id,
    grantId: id,
    kind,
    library,
    cards,
    scope: library === 'none' ? NO_LIBRARY : JSON.parse(scope),
  });

/** `owner` is for what no credential may do, such as making other credentials. */
export type Permission = 'library:read' | 'library:write' | 'cards:read' | 'cards:write' | 'owner';

export function may(caller: Caller, permission: Permission): boolean {
  if (permission === 'owner') return caller.kind === 'owner';
  const level = permission.startsWith('library') ? caller.library : caller.cards;
  return permission.endsWith('write') ? level === 'write' : level !== 'none';
}
