import type { Caller } from '../access/caller.js';
import { createCredential, listGrants, revokeGrant } from '../access/grants.js';
import { DATA_TYPES, type Scope } from '../access/scope.js';
import { readType } from '../connectors/library/wire.js';
import type { Services } from '../connectors/services.js';
import { requireCollection } from '../library/collections.js';
import { LembraError } from '../platform/errors.js';
import { type Options, print, tell } from './output.js';
import { asUser } from './session.js';

type Flags = Options & {
  name?: string;
  memories?: string[];
  collections?: string[];
  types?: string[];
  with?: string[];
};

async function readScope({ db }: Services, owner: Caller, { memories, collections, types }: Flags): Promise<Scope> {
  const found = await Promise.all((collections ?? []).map((name) => requireCollection(db, owner, { name })));
  return {
    only: memories || collections ? { memories: memories ?? [], collections: found.map(({ id }) => id) } : null,
    types: [...new Set(types?.map(readType) ?? DATA_TYPES)],
  };
}

export const createToken = (flags: Flags) =>
  asUser(flags, async (services, owner) => {
    const scope = await readScope(services, owner, flags);
    const { id, secret, expiresAt } = await createCredential(services, owner, {
      kind: 'token',
      name: flags.name ?? 'Token',
      scope,
    });
    print(flags, { id, token: secret, expiresAt }, secret);
    if (!flags.json)
      tell(`Copy it now: it is not shown again. Its id is ${id}, and it expires on ${expiresAt?.slice(0, 10)}.`);
  });

export async function createKey(flags: Flags) {
  const rights = flags.with ?? [];
  if (rights.some((right) => right !== 'memories' && right !== 'library')) {
    throw new LembraError('invalid_argument', '--with takes "memories", "library" or both.');
  }
  const library = rights.includes('library') ? 'write' : rights.includes('memories') ? 'read' : 'none';
  await asUser(flags, async (services, owner) => {
    const scope = await readScope(services, owner, flags);
    const { id, secret } = await createCredential(services, owner, {
      kind: 'key',
      name: flags.name ?? 'Key',
      library,
      scope,
    });
    print(flags, { id, key: secret }, secret);
    if (!flags.json) tell(`Copy it now: it is not shown again. Its id is ${id}.`);
  });
}

const listing = (kind: 'token' | 'key') => (flags: Options) =>
  asUser(flags, async ({ db }, owner) => {
    for (const grant of await listGrants(db, owner, kind)) {
      const state = grant.revokedAt
        ? 'revoked'
        : grant.expiresAt
          ? `expires ${grant.expiresAt.slice(0, 10)}`
          : 'active';
      print(
        flags,
        grant,
        `${grant.id}  ${state}  last used ${grant.lastUsedAt?.slice(0, 10) ?? 'never'}  ${grant.name}`,
      );
    }
  });

export const listTokens = listing('token');
export const listKeys = listing('key');

export const revoke = (flags: Options, id: string) =>
  asUser(flags, async (services, owner) => {
    const grant = await revokeGrant(services, owner, id);
    print(flags, grant, `Revoked "${grant.name}".`);
  });
