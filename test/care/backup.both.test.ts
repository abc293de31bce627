import { randomUUID } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { backUp } from '../../src/care/backup.js';
import { examine } from '../../src/care/doctor.js';
import { restoreBackup } from '../../src/care/restore.js';
import { listTables, untyped } from '../../src/care/tables.js';
import { openServices } from '../../src/connectors/services.js';
import { importFile } from '../../src/library/imports.js';
import { MIGRATIONS, migrate } from '../../src/platform/database/migrate.js';
import { receiveFile } from '../../src/platform/files/transfer.js';
import { readSettings } from '../../src/platform/settings.js';
import { startWorker } from '../../workers/worker.js';
import { startApp } from '../support/app.js';
import { newEnvironment } from '../support/environment.js';
import { oauthClient } from '../support/oauth.js';
import { newOwner } from '../support/platform.js';
import { lembra } from '../support/processes.js';
import { signIn } from '../support/session.js';
import { bundleOf, contentsOf, execute, MOVES, newStudent, portrait, review } from './student.js';

const app = await startApp();
const student = await newStudent(app);
const newPath = () => join(app.folder, randomUUID());
const backup = newPath();
await backUp(app.services, backup);

async function emptyInstallation() {
  const { env, remove } = await newEnvironment();
  const services = await openServices(readSettings(env));
  onTestFinished(() => services.close().then(remove));
  return services;
}
const rowsOf = ({ db }, table) => untyped(db).selectFrom(table).selectAll().execute();

describe.for(MOVES)('from %s', async ([, fromSettings, toSettings]) => {
  const same = { LEMBRA_PUBLIC_URL: 'https://lembra.example.test' };
  const [from, to] = await Promise.all([fromSettings, toSettings].map((each) => startApp({ ...each, ...same })));

  test('a restore gives back every account, with its credentials and connections', async () => {
    const [user, file] = [await newStudent(from), newPath()];
    const client = await oauthClient(from);
    const resource = `${same.LEMBRA_PUBLIC_URL}/mcp`;
    const { access_token, refresh_token } = await client.connect(user, undefined, { resource });
    await from.services.audit.flush();
    expect((await lembra(from.env, 'backup', file)).code).toBe(0);
    expect((await lembra(to.env, 'restore', file)).lines).toMatchObject([{ indexed: true }]);
    const moved = { ...user, api: (route, json) => to.api(user.key, route, json) };
    expect(await portrait(to, moved)).toEqual(await portrait(from, user));
    expect((await to.tool(access_token, 'listar_memorias')).text).toContain('Biologia');
    expect((await (await oauthClient(to, client.id)).refresh(refresh_token)).status).toBe(200);
    const before = (await rowsOf(to.services, 'audit')).length;
    await review(to, moved, user.cardIds[1]);
    await to.services.audit.flush();
    expect((await rowsOf(to.services, 'audit')).length).toBeGreaterThan(before);
    expect(to.services.namespace).not.toBe(from.services.namespace);
    expect((await lembra(to.env, 'doctor')).lines).toEqual([{ ok: true, problems: [] }]);
  });
});

test('a backup taken during writes is one moment, however many rows it has', async () => {
  const [user, file, target] = [await app.newUser(), newPath(), await emptyInstallation()];
  const add = () =>
    execute(
      app,
      user,
      `INSERT INTO cards (front_text, back_text, tags) VALUES ${Array(100).fill("('a', 'b', ('t', 'u'))")}`,
    );
  for (let n = 0; n < 11; n++) await add();
  let done = false;
  const copying = backUp(app.services, file).finally(() => (done = true));
  while (!done) await review(app, user, (await add()).rows[0].card_id);
  await copying;
  await restoreBackup(target, file);
  expect((await rowsOf(target, 'cards')).length).toBeGreaterThan(1100);
  expect((await examine(target)).problems.filter((text) => !/index/.test(text))).toEqual([]);
});

test("a backup holds no session, lease or password's pad, and its pending imports resume", async () => {
  const [source, target, file] = [await emptyInstallation(), await emptyInstallation(), newPath()];
  const owner = await newOwner(source);
  await signIn({ services: source }, { id: owner.ownerId });
  const text = { name: 'a.txt', bytes: [Buffer.from('Ainda por ler.')] };
  await receiveFile(source.settings, text, (received) => importFile(source, owner, received, { password: 'segredo' }));
  await backUp(source, file);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(Object.keys(await contentsOf(app, readFileSync(file))).join()).not.toMatch(/session|leases|pads|index_/);
  await restoreBackup(target, file);
  const stop = await startWorker(target);
  await expect.poll(() => rowsOf(target, 'memories'), { timeout: 60_000 }).toMatchObject([{ status: 'ready' }]);
  await stop();
});

test('an older schema is restored as it was, and then migrated', async () => {
  const target = await emptyInstallation();
  const later = [
    ...MIGRATIONS,
    () => ['alter table items rename column text to body', 'update items set body = upper(body)'],
  ];
  await migrate(target.db, undefined, later);
  await restoreBackup(target, backup, later);
  expect(await rowsOf(target, 'items')).toMatchObject([{ id: student.itemId, body: 'CAI NA PROVA.' }]);
});

test('an installation with accounts, a newer schema and a damaged file are refused, and nothing is left', async () => {
  await expect(restoreBackup(app.services, backup)).rejects.toThrow(/has accounts/);
  const [target, bytes] = [await emptyInstallation(), readFileSync(backup)];
  const contents = await contentsOf(app, bytes);
  const flipped = Buffer.from(bytes);
  flipped[flipped.length - 6] ^= 1;
  for (const [bad, message] of [
    [await bundleOf({ ...contents, 'lembra-backup.json': '{"schema":999}' }), /newer Lembra/],
    [await bundleOf({ ...contents, 'files/../../x': 'x' }), /unknown entry/],
    [await bundleOf({ 'lembra-account/archive.json': '{}' }), /not a backup/],
    [bytes.subarray(0, -9), /damaged/],
    [flipped, /damaged/],
  ]) {
    const file = newPath();
    writeFileSync(file, bad);
    await expect(restoreBackup(target, file)).rejects.toThrow(message);
    expect(await rowsOf(target, 'user')).toEqual([]);
    for await (const { key } of target.files.list('')) expect.fail(key);
  }
  expect((await restoreBackup(target, backup)).rows).toBeGreaterThan(20);
});

test('every table has a primary key, by which a backup reads it', async () => {
  expect((await listTables(app.services.db)).filter(({ primaryKey }) => !primaryKey.length)).toEqual([]);
});
