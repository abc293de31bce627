import { anchorFinder } from '../../src/library/anchors.js';
import type { Importing } from '../../src/library/import-jobs.js';
import { MAX_ITEM_TEXT, spanOf } from '../../src/library/items.js';
import type { MemoryRow } from '../../src/library/memories.js';
import { batches } from '../../src/platform/database/database.js';
import { randomId } from '../../src/platform/ids.js';
import { clip } from '../../src/platform/text.js';
import type { Extraction } from '../extractors/extraction.js';

/** An item whose words are not in the new edition stays on the old one, which is kept. */
export async function moveItems({ db }: Importing, memoryId: string, revision: number, texts: string[]) {
  const items = await db
    .selectFrom('items')
    .innerJoin('pages', (join) =>
      join
        .onRef('pages.memory_id', '=', 'items.memory_id')
        .onRef('pages.revision', '=', 'items.revision')
        .onRef('pages.number', '=', 'items.page'),
    )
    .select(['items.id', 'pages.number as page', 'pages.text', 'span_start', 'span_end'])
    .where('items.memory_id', '=', memoryId)
    .execute();
  if (!items.length) return;
  const find = anchorFinder(texts);
  for (const { id, ...old } of items) {
    const found = find({ ...old, span: spanOf(old) });
    const place = found && { revision, page: found.page, span_start: found.span?.start, span_end: found.span?.end };
    if (place) await db.updateTable('items').set(place).where('id', '=', id).execute();
  }
}

/** The file's own highlights and comments, but for those that the memory has already. */
export async function addAnnotations(
  { db, clock }: Importing,
  memory: MemoryRow,
  revision: number,
  { annotations = [] }: Extraction,
) {
  if (!annotations.length) return;
  const items = db.selectFrom('items').where('memory_id', '=', memory.id);
  const keyOf = (item: { page: number | null; span_start?: number | null; text: string }) =>
    `${item.page} ${item.span_start ?? item.text}`;
  const known = new Set((await items.select(['page', 'span_start', 'text']).execute()).map(keyOf));
  const shared = {
    owner_id: memory.owner_id,
    memory_id: memory.id,
    type: 'note' as const,
    revision,
    created_at: clock(),
  };
  const rows = annotations
    .filter(({ text, span }) => text || span)
    .map(({ page, span, text }) => ({
      ...shared,
      id: randomId(),
      page,
      span_start: span?.start,
      span_end: span?.end,
      text: clip(text, MAX_ITEM_TEXT),
    }))
    .filter((row) => !known.has(keyOf(row)));
  for (const batch of batches(rows, 500)) await db.insertInto('items').values(batch).execute();
}
