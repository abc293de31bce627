import { sql } from 'kysely';
import { among, batches } from '../platform/database/database.js';
import type { Card } from './card.js';
import { toRow } from './card-rows.js';
import { addToCounter, type Edit } from './edit.js';
import { indexTags } from './tag-index.js';

const ROWS_AT_ONCE = 100;

/**
 * The one way in which cards are written: `before`, as loaded in this edit, gives way to `after`.
 * A card only in `after` is added, and one only in `before` removed.
 */
export async function replaceCards(edit: Edit, before: Card[], after: Card[]) {
  const { db, workspace } = edit;
  const kept = new Set(after.map(({ id }) => id));
  const removed = before.flatMap(({ id }) => (kept.has(id) ? [] : id));
  if (removed.length)
    await db
      .deleteFrom('cards')
      .where(among(db, 'id', removed))
      .execute();
  for (const batch of batches(after, ROWS_AT_ONCE)) {
    const rows = batch.map((card) => toRow(card, workspace));
    const insert = db.insertInto('cards').values(rows);
    await (before.length
      ? insert.onConflict((conflict) => conflict.column('id').doUpdateSet(incoming(Object.keys(rows[0] ?? {}))))
      : insert
    ).execute();
  }
  await indexTags(edit, before, after);
  await addToCounter(edit, 'card_count', after.length - before.length);
}

const FIXED = ['id', 'workspace_id', 'created_at'];

const incoming = (columns: string[]) =>
  Object.fromEntries(
    columns.filter((name) => !FIXED.includes(name)).map((name) => [name, sql.ref(`excluded.${name}`)]),
  );
