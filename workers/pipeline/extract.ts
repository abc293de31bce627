import type { Upload } from '../../src/library/import-jobs.js';
import { uploadOf } from '../../src/library/imports.js';
import { requireOwned } from '../../src/library/memories.js';
import { LembraError } from '../../src/platform/errors.js';
import { syncIndex } from '../../src/search/indexing.js';
import { extract } from '../extractors/extract.js';
import { expandList } from './lists.js';
import { saveRevision } from './revision.js';
import { importHandler } from './step.js';

export const extractHandler = importHandler(async (step, memory) => {
  const { services, signal } = step.run;
  // A job that was cut short while it indexed has its pages already.
  if (memory.stage !== 'index') {
    const onProgress = (fraction: number) => step.report('extract', fraction);
    const found = await extract(services.threads, await step.source(memory), { signal, onProgress });
    if ('links' in found) {
      // Lists that name each other would be followed without end.
      if (step.payload.listed)
        throw new LembraError('unknown_format', 'This is another list of links. Import it by itself.');
      return expandList(step, memory, found);
    }
    await saveRevision(step, memory, uploadOf(memory) as Upload, found);
  }
  await syncIndex(services, memory.id);
  const { unread_pages } = await requireOwned(services.db, step.owner, memory.id);
  if (unread_pages === '[]') return step.ready();
  await step.commit((within) => step.handOver(within, memory, 'ocr'));
});
