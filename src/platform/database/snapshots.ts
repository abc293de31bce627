import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Clock, iso } from '../clock.js';
import { randomId } from '../ids.js';
import type { Settings } from '../settings.js';
import { sqliteFile } from './database.js';
import { SqliteThread } from './sqlite-pool.js';

export const snapshotFolder = (dataDir: string) => join(dataDir, 'snapshots');

/** Copies the embedded database to `snapshots/NAME.db`, on a connection of its own so that writes go on meanwhile. */
export async function saveSnapshot(dataDir: string, name: string) {
  const folder = snapshotFolder(dataDir);
  const partial = join(folder, `${randomId()}.partial`);
  await mkdir(folder, { recursive: true });
  const connection = new SqliteThread(sqliteFile(dataDir), false);
  try {
    await connection.execute('vacuum into ?', [partial]);
    await rename(partial, join(folder, `${name}.db`));
  } finally {
    await connection.close();
    await rm(partial, { force: true });
  }
}

/** Takes today's snapshot of the embedded database if there is none, and keeps only the newest few. */
export async function keepDailySnapshots({ clock, settings }: { clock: Clock; settings: Settings }) {
  const { server, dataDir, snapshots } = settings;
  if (server || !snapshots) return;
  const folder = snapshotFolder(dataDir);
  const names = async () => (await readdir(folder).catch(() => [])).sort();
  const today = `daily-${iso(clock()).slice(0, 10)}`;
  if (!(await names()).includes(`${today}.db`)) await saveSnapshot(dataDir, today);
  const found = await names();
  const old = found.filter((name) => name.startsWith('daily-')).slice(0, -snapshots);
  for (const name of [...old, ...found.filter((name) => name.endsWith('.partial'))])
    await rm(join(folder, name), { force: true });
}
