import type { Updateable } from 'kysely';
import { actAsOwner } from '../../src/access/caller.js';
import { type Importing, type ImportPayload, importing, queueStep } from '../../src/library/import-jobs.js';
import { lockLibrary, uploadOf } from '../../src/library/imports.js';
import { type MemoryRow, requireOwned } from '../../src/library/memories.js';
import { forgetPassword, openPassword } from '../../src/library/passwords.js';
import type { Tables } from '../../src/platform/database/database.js';
import type { Stage } from '../../src/platform/database/tables/library.js';
import { LembraError } from '../../src/platform/errors.js';
import { loadFile } from '../../src/platform/files/save.js';
import { fileKey } from '../../src/platform/files/store.js';
import { finishJob } from '../../src/platform/queue/jobs.js';
import type { Source } from '../extractors/extraction.js';
import type { Handler, Run } from '../runner.js';

type Change = Updateable<Tables['memories']>;

const PROGRESS_MS = 400;

/** One job of one memory's import. All that it writes goes through `commit`, so a removal stops it cleanly. */
export class ImportStep {
  readonly payload: ImportPayload;
  #reportedAt = 0;

  constructor(readonly run: Run) {
    this.payload = JSON.parse(run.job.payload);
  }

  get owner() {
    return actAsOwner(this.run.job.owner_id);
  }

  commit<Result>(work: (within: Importing) => Promise<Result>) {
    return importing(this.run.services, async (within) => {
      // The library before the job, as a removal takes them.
      await lockLibrary(within.db, this.run.job.owner_id);
      await this.run.hold(within.db);
      return work(within);
    });
  }

  update({ db }: Pick<Importing, 'db'>, change: Change) {
    return db.updateTable('memories').set(change).where('id', '=', this.run.job.subject).execute();
  }

  /** Tells whoever watches, a few times a second at most. A report that is lost costs nothing. */
  report(stage: Stage, progress: number) {
    const { db, clock } = this.run.services;
    if (clock() - this.#reportedAt < PROGRESS_MS) return;
    this.#reportedAt = clock();
    const working = db.updateTable('memories').where('id', '=', this.run.job.subject).where('status', '=', 'working');
    working
      .where('stage', '=', stage)
      .set({ progress })
      .execute()
      .catch(() => {});
  }

  async source(memory: MemoryRow): Promise<Source> {
    const { services } = this.run;
    const upload = uploadOf(memory);
    if (!upload) throw new LembraError('not_found', 'This memory has no stored file. Import it again.');
    const bytes = await loadFile(services.files, fileKey(memory.owner_id, 'originals', upload.hash));
    const password = await openPassword(services, memory.owner_id, this.payload.password);
    return { bytes, name: upload.name, contentType: upload.contentType, password };
  }

  /** Passes the import, and its password, to the next lane. */
  handOver(within: Importing, memory: MemoryRow, lane: 'extract' | 'ocr', change?: Change) {
    return queueStep(within, memory, { lane, change, ...this.payload });
  }

  /** Ends the import. The password goes first, so that it is gone by the time anybody is told. */
  async end(work: (within: Importing) => Promise<unknown>) {
    await forgetPassword(this.run.services, this.run.job.owner_id, this.payload.password);
    await this.commit(async (within) => {
      await work(within);
      await finishJob(within.db, this.run.job);
    });
  }

  ready() {
    return this.end((within) => this.update(within, { status: 'ready', stage: null, progress: 1 }));
  }
}

export function importHandler(work: (step: ImportStep, memory: MemoryRow) => Promise<void>): Handler {
  return {
    async work(run) {
      const step = new ImportStep(run);
      const memory = await step.commit(async (within) => {
        await step.update(within, { status: 'working' });
        return requireOwned(within.db, step.owner, run.job.subject);
      });
      await work(step, memory);
    },
    async failed(run, { code, message }) {
      const step = new ImportStep(run);
      await step.end((within) => step.update(within, { status: 'failed', error_code: code, error_message: message }));
    },
  };
}
