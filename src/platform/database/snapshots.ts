import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { randomId } from '../ids.js';
import type { Database } from './database.js';

export const snapshotFolder = (dataDir: string) => join(dataDir, 'snapshots');

/** Copies the embedded database to `snapshots/NAME.db`. */
export async function saveSnapshot(db: Database, dataDir: string, name: string) {
  const folder = snapshotFolder(dataDir);
  const partial = join(folder, `${randomId()}.partial`);
  await mkdir(folder, { recursive: true });
  try {
    await sql`vacuum into ${partial}`.execute(db);
    await rename(partial, join(folder, `${name}.db`));
  } finally {
    await rm(partial, { force: true });
  }
}
