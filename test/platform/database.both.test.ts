import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { among, openDatabase, snapshot, transact } from '../../src/platform/database/database.js';
import { readFact, writeFact } from '../../src/platform/database/installation.js';
import { MIGRATIONS, migrate, schemaVersion } from '../../src/platform/database/migrate.js';
import { tryLease, withLease } from '../../src/platform/leases.js';
import { readSettings } from '../../src/platform/settings.js';
import { newEnvironment } from '../support/environment.js';
import { movableClock, testPlatform } from '../support/platform.js';

test('processes that start together migrate once', async () => {
  const { env, remove } = await newEnvironment();
  const databases = await Promise.all([1, 2, 3, 4].map(() => openDatabase(readSettings(env))));
  await Promise.all(databases.map((db) => migrate(db)));
  expect(await schemaVersion(databases[0])).toBe(MIGRATIONS.length);
  await Promise.all(databases.map((db) => db.destroy()));
  await remove();
});

test('data from a newer release is refused', async () => {
  const { db } = await testPlatform();
  await migrate(db, undefined, [...MIGRATIONS, () => ['create table later (id integer)']]);
  await expect(migrate(db)).rejects.toThrow(/newer Lembra/);
});

test('a failed transaction leaves nothing, and the next one runs', async () => {
  const { db } = await testPlatform();
  const failing = transact(db, async (tx) => {
    await writeFact(tx, 'a', '1');
    await sql`select * from nowhere`.execute(tx);
  });
  await expect(failing).rejects.toThrow();
  await transact(db, (tx) => writeFact(tx, 'b', '2'));
  expect([await readFact(db, 'a'), await readFact(db, 'b')]).toEqual([undefined, '2']);
});

test('a snapshot sees one moment and holds up no writer', async () => {
  const { db } = await testPlatform();
  await writeFact(db, 'a', 'before');
  await snapshot(db, async (tx) => {
    await readFact(tx, 'a');
    await writeFact(db, 'a', 'after');
    expect(await readFact(tx, 'a')).toBe('before');
  });
});

test('a list may be empty, or longer than the limit on parameters', async () => {
  const { db } = await testPlatform();
  const versions = (list) =>
    db
      .selectFrom('migrations')
      .select('version')
      .where(among(db, 'version', list))
      .execute();
  expect(await versions([])).toEqual([]);
  expect(await versions(Array.from({ length: 70_000 }, (_, i) => 1 - i))).toEqual([{ version: 1 }]);
});

test('a lease has one holder at a time, and passes on when it runs out', async () => {
  const clock = movableClock();
  const platform = await testPlatform({}, clock);
  const order = [];
  const step = async () => {
    order.push('in');
    await readFact(platform.db, 'a');
    order.push('out');
  };
  await Promise.all([1, 2, 3].map(() => withLease(platform, 'turns', step)));
  expect(order.join()).toBe('in,out,in,out,in,out');
  const first = await tryLease(platform, 'held');
  expect(await tryLease(platform, 'held')).toBeUndefined();
  clock.advance(60_000);
  const second = await tryLease(platform, 'held');
  await expect.poll(() => first!.signal.aborted, { timeout: 10_000 }).toBe(true);
  await Promise.all([first!.release(), second!.release()]);
});
