import { sql } from 'kysely';
import { transact } from '../platform/database/database.js';
import { asLembraError, LembraError } from '../platform/errors.js';
import { noSuchWorkspace, type Store, type Workspace } from './workspaces.js';

declare const locked: unique symbol;

/** A transaction that has a workspace to itself. Every write of cards, decks and reviews takes one. */
export type Edit = Store & { workspace: Workspace; readonly [locked]: true };

/** Runs `work` atomically. Raising the version also locks the workspace's row, so writers take turns across replicas. */
export async function editWorkspace<Result>(
  { db, clock }: Store,
  { id }: Workspace,
  work: (edit: Edit) => Promise<Result>,
) {
  let committing = false;
  try {
    return await transact(db, async (tx) => {
      const raise = tx.updateTable('workspaces').set({ version: sql`version + 1` });
      const workspace = await raise.where('id', '=', id).returningAll().executeTakeFirst();
      if (!workspace) throw noSuchWorkspace();
      const result = await work({ db: tx, clock, workspace } as Edit);
      committing = true;
      return result;
    });
  } catch (cause) {
    if (!committing || !asLembraError(cause).retryAfterSeconds) throw cause;
    const message = 'The database was lost while saving, so the write may have landed. Check before sending it again.';
    throw new LembraError('commit_unknown', message, { cause });
  }
}

export async function addToCounter({ db, workspace }: Edit, counter: 'card_count' | 'event_count', amount: number) {
  if (amount === 0) return;
  await db
    .updateTable('workspaces')
    .set((row) => ({ [counter]: row(counter, '+', amount) }))
    .where('id', '=', workspace.id)
    .execute();
}
