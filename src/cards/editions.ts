import { sql } from 'kysely';
import { parseAddress } from '../library/address.js';
import { anchorFinder } from '../library/anchors.js';
import { among, type Database } from '../platform/database/database.js';
import { cites } from './sources.js';

/**
 * Lists a memory's cards under the pages that their passages have in its new edition. Call it once the items have moved.
 * `source_ref` stays as it was written, and goes on quoting the edition that it names.
 */
export async function followEdition(db: Database, memoryId: string, newPages: string[]) {
  const citing = db.updateTable('cards').where(cites(memoryId));
  await citing
    .set({ source_page: sql`(select page from items where items.id = cards.source_ref)` })
    .where('source_revision', 'is', null)
    .execute();
  const cited = await db.selectFrom('cards').select(['id', 'source_ref']).where(cites(memoryId)).execute();
  if (!cited.length) return;

  const find = anchorFinder(newPages);
  const moved = new Map<number | null, string[]>();
  for (const { id, source_ref } of cited) {
    const address = parseAddress(source_ref ?? '');
    if (!address || 'itemId' in address) continue;
    const { revision, page: number, start, end } = address;
    const old = await db
      .selectFrom('pages')
      .select('text')
      .where((row) => row.and({ memory_id: memoryId, revision, number }))
      .executeTakeFirst();
    const page = (old && find({ page: number, text: old.text, span: { start, end } })?.page) ?? null;
    if (!moved.has(page)) moved.set(page, []);
    moved.get(page)?.push(id);
  }
  for (const [page, ids] of moved)
    await citing
      .set({ source_page: page })
      .where(among(db, 'id', ids))
      .execute();
}
