import { z } from 'zod';
import { replicaId } from '../../cards/ids.js';
import {
  createWorkspace,
  listWorkspaces,
  openWorkspace,
  selectedWorkspace,
  selectWorkspace,
  summary,
  type Workspace,
} from '../../cards/workspaces.js';
import { iso } from '../../platform/clock.js';
import { operation } from '../operation.js';
import { cursor, toCursor } from './arguments.js';

const brief = z.object({ workspaceId: z.string(), name: z.string(), createdAt: z.string(), isSelected: z.boolean() });
export const workspaceSummary = brief.extend({ cardCount: z.int(), lastActivityAt: z.string().nullable() });

const toBrief = ({ id, name, created_at }: Workspace, isSelected: boolean) => ({
  workspaceId: id,
  name,
  createdAt: iso(created_at),
  isSelected,
});

export const listWorkspacesTool = operation({
  name: 'list_workspaces',
  description:
    "Lists the person's flashcard workspaces. The other card tools use the selected one unless given a workspaceId.",
  permission: 'cards:read',
  tool: { title: 'List workspaces' },
  input: z.strictObject({}),
  output: z.object({ workspaces: z.array(workspaceSummary) }),
  run: async ({ db }, caller) => ({ workspaces: (await listWorkspaces(db, caller)).map(summary) }),
  count: ({ workspaces }) => workspaces.length,
});

/** The routes of the agent API that are no tool. */
export const accountRoutes = [
  operation({
    name: 'load_account',
    route: 'GET /me',
    description: 'Gives the account, and the workspace that this key has selected.',
    permission: 'cards:read',
    input: z.strictObject({}),
    output: z.object({
      userId: z.string(),
      selectedWorkspaceId: z.string().nullable(),
      agentWorkspaceReplicaId: z.string().nullable(),
      authTransport: z.literal('api_key'),
      profile: z.object({ email: z.string(), locale: z.string(), createdAt: z.string() }),
    }),
    async run({ db }, caller) {
      const profile = db.selectFrom('user').select(['email', 'locale', 'createdAt']).where('id', '=', caller.ownerId);
      const { email, locale, createdAt } = await profile.executeTakeFirstOrThrow();
      const selected = await selectedWorkspace(db, caller);
      return {
        userId: caller.ownerId,
        selectedWorkspaceId: selected?.id ?? null,
        agentWorkspaceReplicaId: selected ? replicaId(caller.grantId, selected.id) : null,
        authTransport: 'api_key' as const,
        profile: { email, locale, createdAt: new Date(createdAt).toISOString() },
      };
    },
  }),
  operation({
    name: 'page_workspaces',
    route: 'GET /workspaces',
    description: 'Lists the workspaces, oldest first, a page at a time.',
    permission: 'cards:read',
    input: z.strictObject({ limit: z.int().min(1).max(100), cursor: cursor.optional() }),
    output: z.object({ workspaces: z.array(brief), nextCursor: z.string().nullable() }),
    async run({ db }, caller, { limit, cursor = { time: -1, id: '' } }) {
      const rest = (await listWorkspaces(db, caller)).filter(
        ({ workspace: { created_at, id } }) =>
          created_at > cursor.time || (created_at === cursor.time && id > cursor.id),
      );
      const last = rest.length > limit ? rest[limit - 1]?.workspace : undefined;
      return {
        workspaces: rest.slice(0, limit).map(({ workspace, isSelected }) => toBrief(workspace, isSelected)),
        nextCursor: toCursor(last && { time: last.created_at, id: last.id }),
      };
    },
    count: ({ workspaces }) => workspaces.length,
  }),
  operation({
    name: 'create_workspace',
    route: 'POST /workspaces',
    status: 201,
    description: 'Makes a workspace, and selects it for this key.',
    permission: 'cards:write',
    input: z.strictObject({ name: z.string() }),
    output: z.object({ workspace: brief }),
    run: async (services, caller, { name }) => ({
      workspace: toBrief(await createWorkspace(services, caller, name), true),
    }),
  }),
  operation({
    name: 'select_workspace',
    route: 'POST /workspaces/:workspaceId/select',
    description: 'Makes a workspace the one that this key uses when a call names none.',
    permission: 'cards:read',
    input: z.strictObject({ workspaceId: z.string().trim().toLowerCase() }),
    output: z.object({ workspace: brief }),
    async run({ db }, caller, { workspaceId }) {
      const workspace = await openWorkspace(db, caller, workspaceId);
      await selectWorkspace(db, caller, workspace);
      return { workspace: toBrief(workspace, true) };
    },
  }),
];
