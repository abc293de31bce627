import type { Updateable } from 'kysely';
import { type Tables, transact } from '../platform/database/database.js';
import type { Platform } from '../platform/platform.js';
import { addJob, cancelJobs, type Ticket } from '../platform/queue/jobs.js';
import type { MemoryRow } from './memories.js';
import type { SealedPassword } from './passwords.js';

/** The stored file that an import reads. */
export interface Upload {
  hash: string;
  name: string;
  contentType?: string;
  /** The title that its site gave beside it. */
  title?: string;
}

export interface ImportPayload {
  password?: SealedPassword;
  /** The link came from a list. */
  listed?: boolean;
}

/** The platform inside one transaction, with the tickets to offer once it commits. */
export type Importing = Platform & { tickets: Ticket[] };

export async function importing<Result>(platform: Platform, work: (within: Importing) => Promise<Result>) {
  const tickets: Ticket[] = [];
  const result = await transact(platform.db, (db) => work({ ...platform, db, tickets }));
  if (tickets.length) await platform.queue.offer(tickets);
  return result;
}

export interface Step extends ImportPayload {
  lane: 'fetch' | 'extract' | 'ocr';
  delay?: number;
  change?: Updateable<Tables['memories']>;
}

/** Makes `step` the one job of a memory, in place of any other. */
export async function queueStep(within: Importing, memory: Pick<MemoryRow, 'id' | 'owner_id'>, step: Step) {
  const { lane, delay, change, ...payload } = step;
  await cancelJobs(within.db, memory.id);
  await within.db
    .updateTable('memories')
    .set({ status: 'queued', stage: lane, progress: 0, error_code: null, error_message: null, ...change })
    .where('id', '=', memory.id)
    .execute();
  within.tickets.push(await addJob(within, { lane, ownerId: memory.owner_id, subject: memory.id, payload, delay }));
}
