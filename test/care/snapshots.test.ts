import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../src/platform/clock.js';
import { MIGRATIONS } from '../../src/platform/database/migrate.js';
import { keepDailySnapshots, snapshotFolder } from '../../src/platform/database/snapshots.js';
import { openPlatform } from '../../src/platform/platform.js';
import { readSettings } from '../../src/platform/settings.js';
import { newEnvironment } from '../support/environment.js';
import { movableClock, testPlatform } from '../support/platform.js';
import { lembra } from '../support/processes.js';

test('one snapshot is taken a day, and the newest three are kept', async () => {
  const clock = movableClock();
  const platform = await testPlatform({}, clock);
  const names = () => readdirSync(snapshotFolder(platform.settings.dataDir)).sort();
  for (let half = 0; half < 10; half++) {
    clock.advance(DAY / 2);
    await keepDailySnapshots(platform);
  }
  const dayOf = (ago) => `daily-${new Date(clock() - ago * DAY).toISOString().slice(0, 10)}.db`;
  expect(names()).toEqual([2, 1, 0].map(dayOf));
});

test('the database is copied before a migration, and the copy can take its place', async () => {
  const { env, folder, remove } = await newEnvironment();
  onTestFinished(remove);
  const settings = readSettings(env);
  writeFileSync(join(folder, 'a.txt'), 'The migration of birds.');
  await lembra(env, 'import', join(folder, 'a.txt'));
  (MIGRATIONS as any[]).push(() => ['create table later (id integer primary key)']);
  await (await openPlatform(settings).finally(() => (MIGRATIONS as any[]).pop())).close();
  expect((await lembra(env, 'list')).stderr).toMatch(/newer Lembra/);

  for (const suffix of ['', '-wal', '-shm']) rmSync(join(settings.dataDir, `lembra.db${suffix}`), { force: true });
  const snapshot = join(snapshotFolder(settings.dataDir), `before-schema-${MIGRATIONS.length + 1}.db`);
  copyFileSync(snapshot, join(settings.dataDir, 'lembra.db'));
  expect((await lembra(env, 'search', 'migration')).lines).not.toEqual([]);
  expect((await lembra(env, 'doctor')).lines).toEqual([{ ok: true, problems: [] }]);
});
