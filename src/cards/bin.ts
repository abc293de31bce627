import { among, batches, type Database } from '../platform/database/database.js';
import type { Card } from './card.js';
import type { Edit } from './edit.js';
import { withFreeKeys } from './import-keys.js';
import { type Position, pageOf } from './paging.js';
import { replaceCards } from './store.js';
import type { Workspace } from './workspaces.js';

export interface Binned {
  card: Card;
  deletedAt: number;
}

/** For cards that the workspace does not hold. */
export async function fillBin({ db, workspace }: Edit, binned: Binned[]) {
  for (const batch of batches(binned, 100)) {
    const rows = batch.map(({ card, deletedAt }) => ({
      id: card.id,
      workspace_id: workspace.id,
      deleted_at: deletedAt,
      source_memory_id: card.source?.memoryId,
      source_revision: card.source?.revision,
      card: JSON.stringify(card),
    }));
    await db.insertInto('binned_cards').values(rows).execute();
  }
}

export async function binCards(edit: Edit, cards: Card[]) {
  const deletedAt = edit.clock();
  await fillBin(
    edit,
    cards.map((card) => ({ card, deletedAt })),
  );
  await replaceCards(edit, cards, []);
}

/** Latest deletion first. */
export async function listBin(db: Database, workspace: Workspace, limit: number, after?: Position) {
  const binned = db.selectFrom('binned_cards').selectAll().where('workspace_id', '=', workspace.id);
  const { rows, next } = await pageOf(binned, 'deleted_at', limit, after);
  return { cards: rows.map((row): Binned => ({ card: JSON.parse(row.card), deletedAt: row.deleted_at })), next };
}

const removal = (db: Database, { id }: Workspace) => db.deleteFrom('binned_cards').where('workspace_id', '=', id);

/** Puts cards back with their schedule and history. Gives how many of the ids were in the bin. */
export async function restoreCards(edit: Edit, ids: string[]) {
  const { db, workspace } = edit;
  const rows = await removal(db, workspace)
    .where(among(db, 'id', ids))
    .returning('card')
    .execute();
  const cards = rows.map((row) => JSON.parse(row.card) as Card);
  await replaceCards(edit, [], await withFreeKeys(edit, cards));
  return cards.length;
}

export async function emptyBin(db: Database, workspace: Workspace) {
  return Number((await removal(db, workspace).executeTakeFirst()).numDeletedRows);
}
