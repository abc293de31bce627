import { createHash } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import { followEdition } from '../../src/cards/editions.js';
import type { Upload } from '../../src/library/import-jobs.js';
import { type MemoryRow, requireOwned, titleColumns } from '../../src/library/memories.js';
import { noteChange } from '../../src/library/outbox.js';
import type { Page } from '../../src/library/page.js';
import { batches } from '../../src/platform/database/database.js';
import type { Extraction } from '../extractors/extraction.js';
import { addAnnotations, moveItems } from './items.js';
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

/** Makes an extraction the memory's current text: as a new revision, unless the text is the same as before. */
export async function saveRevision(step: ImportStep, before: MemoryRow, upload: Upload, extraction: Extraction) {
  const { pages, kind, mediaType } = extraction;
  const text_hash = await hashText(pages, upload);
  const current = await step.run.services.db
    .selectFrom('revisions')
    .select(['text_hash', 'file_hash'])
    .where('memory_id', '=', before.id)
    .where('number', '=', before.revision)
    .executeTakeFirst();
  const unchanged = current?.text_hash === text_hash;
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
    // The same file again would bring back the highlights that the owner has deleted or reworded.
    if (current?.file_hash !== upload.hash) await addAnnotations(within, memory, revision, extraction);
    await noteChange(within, { ownerId: memory.owner_id, memoryId: memory.id });
  });
}
