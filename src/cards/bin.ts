import { among, batches, type Database } from '../platform/database/database.js';
import { takenImportKeys } from './bulk.js';
import type { Card } from './card.js';
import type { Edit } from './edit.js';
import { type Position, pageOf } from './paging.js';
import { replaceCards } from './store.js';
import type { Workspace } from './workspaces.js';

export async function binCards(edit: Edit, cards: Card[]) {
  const deleted_at = edit.clock();
  for (const batch of batches(cards, 100)) {
    const rows = batch.map((card) => ({
      id: card.id,
      workspace_id: edit.workspace.id,
      deleted_at,
      source_memory_id: card.source?.memoryId,
      source_revision: card.source?.revision,
      card: JSON.stringify(card),
    }));
    await edit.db.insertInto('binned_cards').values(rows).execute();
  }
  await replaceCards(edit, cards, []);
}

/** Latest deletion first. */
export async function listBin(db: Database, workspace: Workspace, limit: number, after?: Position) {
  const binned = db.selectFrom('binned_cards').selectAll().where('workspace_id', '=', workspace.id);
  const { rows, next } = await pageOf(binned, 'deleted_at', limit, after);
  return { cards: rows.map((row) => ({ card: JSON.parse(row.card) as Card, deletedAt: row.deleted_at })), next };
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
  const keys = cards.flatMap(({ importKey }) => importKey ?? []);
  const taken = await takenImportKeys(db, workspace, keys);
  for (const card of cards) {
    // It was imported again while it lay in the bin, and that copy keeps the key.
    if (taken.has(card.importKey)) card.importKey = null;
    taken.add(card.importKey);
  }
  await replaceCards(edit, [], cards);
  return cards.length;
}

export async function emptyBin(db: Database, workspace: Workspace) {
  return Number((await removal(db, workspace).executeTakeFirst()).numDeletedRows);
}
