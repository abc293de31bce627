import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { SECOND } from '../platform/clock.js';
import { indexReady } from '../search/maintenance.js';
import type { CareServices } from './services.js';

export const PARTS = ['database', 'index', 'redis', 'files'] as const;

/** The parts that fail, or give no answer in time. */
export async function failingParts(services: CareServices, patience = 4 * SECOND) {
  const { db, redis, files } = services;
  const checks = {
    database: sql`select 1`.execute(db),
    index: indexReady(services),
    redis: redis?.ping(),
    // Asking for one file would not tell a missing bucket from a missing file.
    files: files.list('probe/')[Symbol.asyncIterator]().next(),
  };
  const done = new AbortController();
  const overdue = sleep(patience, undefined, { signal: done.signal }).then(() => Promise.reject());
  const results = await Promise.allSettled(PARTS.map((part) => Promise.race([checks[part], overdue])));
  done.abort();
  return PARTS.filter((_, i) => results[i]?.status === 'rejected');
}
