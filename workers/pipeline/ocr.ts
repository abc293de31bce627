import { noteChange } from '../../src/library/outbox.js';
import { neighbourPage } from '../../src/library/pages.js';
import { LembraError } from '../../src/platform/errors.js';
import { syncIndex } from '../../src/search/indexing.js';
import { readScannedPages } from '../extractors/ocr.js';
import { importHandler } from './step.js';

/** After so many pages a long scan goes to the back of the lane, so that a short one need not wait for its end. */
const PAGES_A_TURN = 10;

export const ocrHandler = importHandler(async (step, memory) => {
  const { services, signal } = step.run;
  const unread = new Set<number>(JSON.parse(memory.unread_pages));
  // Pages are read in order, and `progress` is the share of the book that is behind. Illegible pages stay unread.
  const ahead = [...unread].filter((page) => page > Math.round(memory.progress * memory.page_count));
  const turn = ahead.slice(0, PAGES_A_TURN);
  let { progress } = memory;
  for await (const { page, text } of readScannedPages(services.threads, await step.source(memory), turn, { signal })) {
    if (text) unread.delete(page);
    progress = page / memory.page_count;
    await step.commit(async (within) => {
      const pages = within.db
        .updateTable('pages')
        .where('memory_id', '=', memory.id)
        .where('revision', '=', memory.revision);
      await pages.where('number', '=', page).where('text', '=', '').set({ text }).execute();
      await step.update(within, { unread_pages: JSON.stringify([...unread]), progress });
      await noteChange(within, { ownerId: memory.owner_id, memoryId: memory.id, page });
    });
  }
  await syncIndex(services, memory.id);
  if (ahead.length > turn.length) return step.commit((within) => step.handOver(within, memory, 'ocr', { progress }));
  if (await neighbourPage(services.db, memory, 0, 'after')) return step.ready();
  throw new LembraError('empty_source', 'OCR found no legible text. Scan the pages again, sharper or with more light.');
});
