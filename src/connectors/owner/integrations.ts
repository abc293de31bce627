import { z } from 'zod';
import { isFirstAccount } from '../../access/accounts.js';
import { recentCalls } from '../../access/audit.js';
import { changeGrant, createCredential, listGrants, revokeGrant } from '../../access/grants.js';
import { DATA_TYPES } from '../../access/scope.js';
import { COMMAND_FILE } from '../../platform/package.js';
import { operation } from '../operation.js';
import { byId, id } from './shapes.js';

const permission = 'owner';
const name = z.string().trim().min(1).max(120);
const level = z.enum(['none', 'read', 'write']);
const ids = z.array(id).max(10_000);
const instant = z.string().nullable();

export const rights = z.strictObject({
  library: level,
  cards: level,
  scope: z.strictObject({
    only: z
      .strictObject({ memories: ids, collections: ids })
      .nullable()
      .describe('Null for every memory, future ones too'),
    types: z.array(z.enum(DATA_TYPES)).min(1).max(DATA_TYPES.length),
  }),
});

const grant = z.object({
  id: z.string(),
  kind: z.enum(['token', 'key', 'oauth']),
  name: z.string(),
  ...rights.shape,
  createdAt: z.string(),
  expiresAt: instant,
  revokedAt: instant,
  lastUsedAt: instant,
});

const call = z.object({
  at: z.string(),
  token: z.string().nullable().describe('The id of the token, key or connection'),
  route: z.string(),
  tool: z.string().nullable(),
  status: z.int(),
  reason: z.string().nullable(),
  results: z.int(),
});

/** Tokens, keys, connections and their activity. */
export const integrationOperations = [
  operation({
    name: 'list_grants',
    route: 'GET /grants',
    description: 'The tokens, keys and OAuth connections, newest first, revoked ones too.',
    permission,
    input: z.strictObject({}),
    output: z.object({ grants: z.array(grant) }),
    run: async ({ db }, owner) => ({ grants: await listGrants(db, owner) }),
  }),
  operation({
    name: 'create_grant',
    route: 'POST /grants',
    description: 'Creates a token, which only reads the library, or a key. Its secret is shown this once.',
    permission,
    status: 201,
    input: rights.partial().extend({ kind: z.enum(['token', 'key']), name }),
    output: grant.extend({ secret: z.string() }),
    run: createCredential,
  }),
  operation({
    name: 'change_grant',
    route: 'PATCH /grants/:id',
    description: 'Renames a token, key or connection, or changes what it may do from its next call.',
    permission,
    input: rights.partial().extend({ id, name: name.optional() }),
    output: grant,
    run: (services, owner, { id, ...change }) => changeGrant(services, owner, id, change),
  }),
  operation({
    name: 'revoke_grant',
    route: 'DELETE /grants/:id',
    description: 'Revokes a token, key or connection from its next call.',
    permission,
    input: byId,
    output: grant,
    run: (services, owner, { id }) => revokeGrant(services, owner, id),
  }),
  operation({
    name: 'list_calls',
    route: 'GET /audit',
    description: "The latest calls by this account's tokens, keys and connections.",
    permission,
    input: z.strictObject({ limit: z.int().min(1).max(1000).default(50) }),
    output: z.object({ calls: z.array(call) }),
    run: async ({ db }, owner, { limit }) => ({ calls: await recentCalls(db, owner, { limit }) }),
  }),
  operation({
    name: 'get_setup',
    route: 'GET /setup',
    description: "What an assistant's settings need: the server's address, and for its operator the stdio command.",
    permission,
    input: z.strictObject({}),
    output: z.object({
      publicUrl: z.string(),
      stdio: z
        .object({ command: z.string(), args: z.array(z.string()), env: z.record(z.string(), z.string()) })
        .nullable(),
    }),
    async run({ db, settings: { publicUrl, dataDir, server } }, { ownerId }) {
      // The command opens the data folder, so it is of use only to whoever runs the server. Its paths are whole
      // because a desktop app does not have the shell's PATH.
      const stdio = {
        command: process.execPath,
        args: [COMMAND_FILE, 'mcp'],
        env: { LEMBRA_DATA_DIR: dataDir, LEMBRA_PUBLIC_URL: publicUrl },
      };
      return { publicUrl, stdio: !server && (await isFirstAccount(db, ownerId)) ? stdio : null };
    },
  }),
] as const;
