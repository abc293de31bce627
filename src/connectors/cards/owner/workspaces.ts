import { z } from 'zod';
import type { Caller } from '../../../access/caller.js';
import { keepExamPlans } from '../../../cards/tuning/exams.js';
import {
  createWorkspace,
  deleteWorkspace,
  type Listed,
  listWorkspaces,
  noSuchWorkspace,
  schedulerSettings,
  summary,
  updateWorkspace,
} from '../../../cards/workspaces.js';
import type { Database } from '../../../platform/database/database.js';
import { operation } from '../../operation.js';
import { nothing } from '../../owner/shapes.js';
import { workspaceSummary } from '../account.js';
import { inWorkspace } from '../arguments.js';
import { permission, within } from './shapes.js';

/** FSRS takes over from a day up, so a step is shorter than that. */
const steps = z
  .array(z.int().min(1).max(1439))
  .max(10)
  .refine(
    (minutes) => minutes.every((step, at) => step > (minutes[at - 1] ?? 0)),
    'Each step must be longer than the last',
  );

const settings = z.object({
  desiredRetention: z.number().min(0.7).max(0.99),
  learningStepsMinutes: steps,
  relearningStepsMinutes: steps,
  maximumIntervalDays: z.int().min(1).max(36_500),
  enableFuzz: z.boolean(),
  newCardsPerDay: z.int().min(0).max(100_000).nullable().describe('Null for no limit'),
});

const workspace = workspaceSummary.extend({
  ...settings.shape,
  fitted: z.boolean().describe('Has FSRS weights of its own'),
});

function describe(listed: Listed): z.output<typeof workspace> {
  const { weights, ...scheduler } = schedulerSettings(listed.workspace);
  return {
    ...summary(listed),
    ...scheduler,
    newCardsPerDay: listed.workspace.new_cards_per_day,
    fitted: weights !== null,
  };
}

async function describeOne(db: Database, owner: Caller, id: string) {
  const listed = (await listWorkspaces(db, owner)).find((each) => each.workspace.id === id);
  if (!listed) throw noSuchWorkspace();
  return describe(listed);
}

export const workspaceOperations = [
  operation({
    name: 'list_own_workspaces',
    route: 'GET /workspaces',
    description: 'Lists the workspaces, oldest first, with their settings.',
    permission,
    input: z.strictObject({}),
    output: z.object({ workspaces: z.array(workspace) }),
    run: async ({ db }, owner) => ({ workspaces: (await listWorkspaces(db, owner)).map(describe) }),
  }),
  operation({
    name: 'add_workspace',
    route: 'POST /workspaces',
    status: 201,
    description: 'Makes a workspace.',
    permission,
    input: z.strictObject({ name: z.string() }),
    output: workspace,
    run: async (services, owner, { name }) =>
      describeOne(services.db, owner, (await createWorkspace(services, owner, name)).id),
  }),
  operation({
    name: 'change_workspace',
    route: 'PATCH /workspaces/:workspaceId',
    description: "Renames a workspace, or changes its settings. They hold from each card's next review.",
    permission,
    input: within({ name: z.string().optional(), ...settings.partial().shape }),
    output: workspace,
    run: inWorkspace(async (opened, change) => {
      const { db, caller, workspace } = opened;
      await keepExamPlans(opened, workspace, () => updateWorkspace(db, workspace, change));
      return describeOne(db, caller, workspace.id);
    }),
  }),
  operation({
    name: 'delete_workspace',
    route: 'DELETE /workspaces/:workspaceId',
    description: 'Deletes a workspace with its cards and history, for good. The last one gives way to an empty one.',
    permission,
    input: within({}),
    output: nothing,
    run: inWorkspace((opened) => deleteWorkspace(opened, opened.workspace).then(() => ({}))),
  }),
] as const;
