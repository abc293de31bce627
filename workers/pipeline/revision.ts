import { createHash } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import { followEdition } from '../../src/cards/editions.js';
import { anchorFinder } from '../../src/library/anchors.js';
import type { Importing, Upload } from '../../src/library/import-jobs.js';
import { MAX_ITEM_TEXT } from '../../src/library/items.js';
import { type MemoryRow, requireOwned, titleColumns } from '../../src/library/memories.js';
import { noteChange } from '../../src/library/outbox.js';
import type { Page } from '../../src/library/page.js';
import { batches } from '../../src/platform/database/database.js';
import { randomId } from '../../src/platform/ids.js';
import { clip } from '../../src/platform/text.js';
import type { Extraction } from '../extractors/extraction.js';
import type { ImportStep } from './step.js';

const PAGES_AT_ONCE = 250;

/** Tells whether a file read again says anything new. What a scan says is known only from its bytes. */
async function hashText(pages: Page[], upload: Upload) {
  const hash = createHash('sha256').update(pages.some((page) => page.needsOcr) ? upload.hash : '');
  for (const batch of batches(pages, PAGES_AT_ONCE)) await breathe(hash.update(JSON.stringify(batch)));
  return hash.digest('hex');
}

/** In short transactions. Nobody sees these pages until the memory points at their revision. */
async function writePages(step: ImportStep, memory_id: string, revision: number, pages: Page[]) {
  const rows = pages.map(({ text, label, heading, anchor, cues }, i) => {
    return { memory_id, revision, number: i + 1, text, label, heading, anchor, cues: cues && JSON.stringify(cues) };
  });
  for (const [i, batch] of [...batches(rows, PAGES_AT_ONCE)].entries()) {
    await step.commit(async ({ db }) => {
      if (i === 0)
        await db.deleteFrom('pages').where('memory_id', '=', memory_id).where('revision', '=', revision).execute();
      await db.insertInto('pages').values(batch).execute();
    });
  }
}

/** An item whose words are not in the new edition stays on the old one, which is kept. */
async function moveItems({ db }: Importing, memoryId: string, revision: number, texts: string[]) {
  const items = await db
    .selectFrom('items')
    .innerJoin('pages', (join) =>
      join
        .onRef('pages.memory_id', '=', 'items.memory_id')
        .onRef('pages.revision', '=', 'items.revision')
        .onRef('pages.number', '=', 'items.page'),
    )
    .select(['items.id', 'pages.number as page', 'pages.text', 'span_start as start', 'span_end as end'])
    .where('items.memory_id', '=', memoryId)
    .execute();
  if (!items.length) return;
  const find = anchorFinder(texts);
  for (const { id, start, end, ...old } of items) {
    const found = find({ ...old, span: start === null || end === null ? undefined : { start, end } });
    const place = found && { revision, page: found.page, span_start: found.span?.start, span_end: found.span?.end };
    if (place) await db.updateTable('items').set(place).where('id', '=', id).execute();
  }
}

/** The file's own highlights and comments, but for those that the memory has already. */
async function addAnnotations(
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

/** Makes an extraction the memory's current text: as a new revision, unless the text is the same as before. */
export async function saveRevision(step: ImportStep, before: MemoryRow, upload: Upload, extraction: Extraction) {
  const { pages, kind, mediaType } = extraction;
  const text_hash = await hashText(pages, upload);
  const current = step.run.services.db
    .selectFrom('revisions')
    .where('memory_id', '=', before.id)
    .where('number', '=', before.revision);
  const unchanged = (await current.select('text_hash').executeTakeFirst())?.text_hash === text_hash;
  const revision = before.revision + (unchanged ? 0 : 1);
  if (!unchanged) await writePages(step, before.id, revision, pages);

  await step.commit(async (within) => {
    const { db, clock } = within;
    const memory = await requireOwned(db, step.owner, before.id);
    const file = { file_hash: upload.hash, file_name: upload.name, media_type: mediaType };
    await db
      .insertInto('revisions')
      .values({
        memory_id: memory.id,
        number: revision,
        ...file,
        text_hash,
        page_count: pages.length,
        created_at: clock(),
      })
      .onConflict((conflict) => conflict.columns(['memory_id', 'number']).doUpdateSet(file))
      .execute();
    const fallback = memory.title === memory.url ? upload.name : undefined;
    const title = memory.titled ? undefined : upload.title || extraction.title || fallback;
    const unread = pages.flatMap((page, i) => (page.needsOcr ? [i + 1] : []));
    await step.update(within, {
      ...(title && titleColumns(title)),
      ...(!unchanged && { revision, page_count: pages.length, unread_pages: JSON.stringify(unread) }),
      source: kind,
      url: memory.url ?? extraction.url,
      stage: 'index',
      progress: 0,
    });
    if (!unchanged && before.revision > 0) {
      const texts = pages.map(({ text }) => text);
      await moveItems(within, memory.id, revision, texts);
      await followEdition(db, memory.id, texts);
    }
    await addAnnotations(within, memory, revision, extraction);
    await noteChange(within, { ownerId: memory.owner_id, memoryId: memory.id });
  });
}
