import { type Selectable, sql } from 'kysely';
import type { Caller } from '../access/caller.js';
import { type Clock, iso, isoOrNull } from '../platform/clock.js';
import { type Database, lock, type Tables, transact } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { filled } from './card.js';
import { nextId, UUID } from './ids.js';
import type { SchedulerSettings } from './schedule.js';
import { spell } from './spelling.js';

export interface Store {
  db: Database;
  clock: Clock;
}

declare const opened: unique symbol;

/** A workspace that its owner's caller has opened. Every read and write of cards takes one. */
export type Workspace = Selectable<Tables['workspaces']> & { readonly [opened]: true };

export const MAX_WORKSPACES = 1000;

export const workspacesOf = (db: Database, ownerId: string) =>
  db.selectFrom('workspaces').where('owner_id', '=', ownerId);
const spellName = (name: string) => spell('name', filled('The name of a workspace', name));

export const noSuchWorkspace = () =>
  new LembraError('workspace_not_found', 'No such workspace. Use a workspaceId from the list of workspaces.');

/** The connection's own choice while that exists; else the only workspace; for the owner in person, the oldest. */
export async function selectedWorkspace(db: Database, { ownerId, grantId }: Caller) {
  const mine = workspacesOf(db, ownerId).selectAll();
  if (!grantId) return (await mine.orderBy('created_at').orderBy('id').limit(1).execute())[0] as Workspace | undefined;
  const chosen = sql<boolean>`exists (select 1 from grants where id = ${grantId} and workspace_id = workspaces.id)`;
  const [first, second] = await mine.select(chosen.as('chosen')).orderBy('chosen', 'desc').limit(2).execute();
  return first?.chosen || !second ? (first as Workspace | undefined) : undefined;
}

/** The workspace named, or else the caller's selected one. Another owner's looks like one that does not exist. */
export async function openWorkspace(db: Database, caller: Caller, id?: string): Promise<Workspace> {
  if (id !== undefined) {
    if (!UUID.test(id)) throw new LembraError('workspace_id_invalid', 'A workspaceId is a UUID.');
    const named = await workspacesOf(db, caller.ownerId).selectAll().where('id', '=', id).executeTakeFirst();
    if (!named) throw noSuchWorkspace();
    return named as Workspace;
  }
  const selected = await selectedWorkspace(db, caller);
  if (selected) return selected;
  throw new LembraError(
    'workspace_required',
    'There are several workspaces and none is selected. Pass a workspaceId.',
    {
      details: { workspaces: (await listWorkspaces(db, caller)).map(summary) },
    },
  );
}

/** Oldest first. The counter and two index probes keep this as quick at any number of cards. */
export async function listWorkspaces(db: Database, caller: Caller) {
  const latest = (table: string, column: string) =>
    sql<number | null>`(select max(${sql.ref(column)}) from ${sql.table(table)} where workspace_id = workspaces.id)`;
  const selected = await selectedWorkspace(db, caller);
  const rows = await workspacesOf(db, caller.ownerId)
    .selectAll()
    .select([latest('cards', 'updated_at').as('edited'), latest('review_events', 'reviewed_at').as('reviewed')])
    .orderBy('created_at')
    .orderBy('id')
    .execute();
  return rows.map(({ edited, reviewed, ...row }) => ({
    workspace: row as Workspace,
    isSelected: row.id === selected?.id,
    lastActivityAt: edited === null ? reviewed : Math.max(edited, reviewed ?? edited),
  }));
}

export type Listed = Awaited<ReturnType<typeof listWorkspaces>>[number];

export const summary = ({ workspace, isSelected, lastActivityAt }: Listed) => ({
  workspaceId: workspace.id,
  name: workspace.name,
  createdAt: iso(workspace.created_at),
  isSelected,
  cardCount: workspace.card_count,
  lastActivityAt: isoOrNull(lastActivityAt),
});

const insertWorkspace = ({ db, clock }: Store, ownerId: string, name: string) =>
  db
    .insertInto('workspaces')
    .values({ id: nextId(), owner_id: ownerId, created_at: clock(), ...spellName(name) })
    .returningAll()
    .executeTakeFirstOrThrow() as Promise<Workspace>;

export async function createFirstWorkspace(store: Store, ownerId: string) {
  await insertWorkspace(store, ownerId, 'Personal');
}

/** Runs `work` with the ids of an owner's workspaces, while no other call can add or remove one. */
export const withRoster = <Result>(
  db: Database,
  ownerId: string,
  work: (tx: Database, ids: string[]) => Promise<Result>,
) =>
  transact(db, async (tx) => {
    await lock(tx, `workspaces:${ownerId}`);
    const rows = await workspacesOf(tx, ownerId).select('id').execute();
    return work(
      tx,
      rows.map(({ id }) => id),
    );
  });

export const createWorkspace = ({ db, clock }: Store, caller: Caller, name: string) =>
  withRoster(db, caller.ownerId, async (tx, ids) => {
    if (ids.length >= MAX_WORKSPACES) {
      throw new LembraError('invalid_argument', `An account may have at most ${MAX_WORKSPACES} workspaces.`);
    }
    const workspace = await insertWorkspace({ db: tx, clock }, caller.ownerId, name);
    await selectWorkspace(tx, caller, workspace);
    return workspace;
  });

export async function selectWorkspace(db: Database, { grantId }: Caller, { id }: Workspace) {
  if (grantId) await db.updateTable('grants').set({ workspace_id: id }).where('id', '=', grantId).execute();
}

/** With its cards, decks and history, for good. An account always has a workspace, so the last gives way to a new one. */
export const deleteWorkspace = ({ db, clock }: Store, { id, owner_id }: Workspace) =>
  withRoster(db, owner_id, async (tx, ids) => {
    await tx.deleteFrom('workspaces').where('id', '=', id).execute();
    if (ids.every((other) => other === id)) await createFirstWorkspace({ db: tx, clock }, owner_id);
  });

export const schedulerSettings = (workspace: Workspace): SchedulerSettings => ({
  desiredRetention: workspace.desired_retention,
  learningStepsMinutes: JSON.parse(workspace.learning_steps),
  relearningStepsMinutes: JSON.parse(workspace.relearning_steps),
  maximumIntervalDays: workspace.maximum_interval_days,
  enableFuzz: workspace.enable_fuzz === 1,
  weights: JSON.parse(workspace.fsrs_weights ?? 'null'),
});

type WorkspaceChange = Partial<SchedulerSettings & { name: string; newCardsPerDay: number | null }>;

/** New settings hold from each card's next review. */
export async function updateWorkspace(db: Database, { id }: Workspace, change: WorkspaceChange) {
  const json = (value?: number[] | null) => value && JSON.stringify(value);
  await db
    .updateTable('workspaces')
    .set({
      version: sql`version + 1`,
      ...(change.name !== undefined && spellName(change.name)),
      desired_retention: change.desiredRetention,
      learning_steps: json(change.learningStepsMinutes) ?? undefined,
      relearning_steps: json(change.relearningStepsMinutes) ?? undefined,
      maximum_interval_days: change.maximumIntervalDays,
      enable_fuzz: change.enableFuzz === undefined ? undefined : Number(change.enableFuzz),
      fsrs_weights: json(change.weights),
      new_cards_per_day: change.newCardsPerDay,
    })
    .where('id', '=', id)
    .execute();
}
