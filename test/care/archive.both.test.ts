import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { restoreCards } from '../../src/cards/bin.js';
import { deleteCards } from '../../src/cards/changes.js';
import { cardsByPage } from '../../src/cards/coverage.js';
import { editWorkspace } from '../../src/cards/edit.js';
import { listWorkspaces, openWorkspace } from '../../src/cards/workspaces.js';
import { RECORDS } from '../../src/care/archive/records.js';
import { examine } from '../../src/care/doctor.js';
import { listTables } from '../../src/care/tables.js';
import { syncIndex } from '../../src/search/indexing.js';
import { startApp } from '../support/app.js';
import { lembra } from '../support/processes.js';
import { BOOK, bundleOf, contentsOf, execute, MOVES, newStudent, portrait, review, select } from './student.js';

const app = await startApp();
const WHOLE = { memories: 3, items: 1, cards: 2, reviews: 2 };
const NOTHING = { memories: 0, items: 0, cards: 0, reviews: 0 };

async function download({ url }, { key }) {
  const reply = await fetch(`${url}/api/v1/account/archive`, { headers: { authorization: `Bearer ${key}` } });
  return Buffer.from(await reply.arrayBuffer());
}
const upload = (to, { key }, bytes) => to.upload(key, 'POST /account/archive', 'a.tar.gz', bytes);
const expectHealthy = async ({ services }) => expect((await examine(services)).problems).toEqual([]);

const student = await newStudent(app);
const [archive, original] = [await download(app, student), await portrait(app, student)];
const contents = await contentsOf(app, archive);
const recordsOf = (kind) => `lembra-account/records/${kind}/0000001.jsonl`;
const edited = (kind, from, to) =>
  bundleOf({ ...contents, [recordsOf(kind)]: contents[recordsOf(kind)].replace(from, to) });

describe.for(MOVES)('from %s', async ([, ...settings]) => {
  const [from, to] = await Promise.all(settings.map((each) => startApp(each)));

  test('an account moves whole, and keeps its ids', async () => {
    const [leaver, newcomer] = [await newStudent(from), await to.newUser()];
    expect((await upload(to, newcomer, await download(from, leaver))).body).toEqual(WHOLE);
    expect(await portrait(to, newcomer)).toEqual(await portrait(from, leaver));
    expect(await select(to, newcomer, 'SELECT * FROM cards')).toEqual(
      await select(from, leaver, 'SELECT * FROM cards'),
    );
    await review(to, newcomer, leaver.cardIds[0]);
    await expectHealthy(to);
  });
});

test('a person can read the archive without Lembra, and it holds no secret', () => {
  const named = (pattern) => Object.entries(contents).find(([path]) => pattern.test(path))?.[1];
  expect(named(/^lembra-account\/originals\/Biologia célula \w+\.txt$/)).toBe(BOOK);
  expect(named(/\/media\/célula \w+\.png$/)).toBe('a picture');
  expect(named(/\/notes\/Biologia célula \w+\.md$/)).toMatch(
    /^# Biologia: célula\?\n.*## Doubt: .*2\n\n> mitocôndrias\n\nCai na prova\./s,
  );
  expect(JSON.parse(contents[recordsOf('items')])).toMatchObject({ text: 'Cai na prova.', page: 2 });
  expect(JSON.stringify(contents)).not.toMatch(new RegExp(`${student.id}|secret|fixa_mcp_`));
});

test("on the same installation ids are remapped, cards cite the copy's passages, and the first account is untouched", async () => {
  const other = await app.newUser();
  expect((await upload(app, other, archive)).body).toEqual(WHOLE);
  expect(await portrait(app, other)).toEqual(original);
  expect(JSON.stringify(await select(app, other, 'SELECT * FROM cards'))).not.toMatch(
    new RegExp([student.memoryId, student.itemId, ...student.cardIds].join('|')),
  );
  const reviewed = await select(app, other, 'SELECT card_id FROM cards WHERE reps = 1');
  expect(await select(app, other, 'SELECT card_id FROM review_events')).toContainEqual(reviewed[0]);
  expect((await upload(app, other, archive)).body).toEqual(NOTHING);
  expect((await upload(app, student, archive)).body).toEqual(NOTHING);
  expect(await portrait(app, student)).toEqual(original);
  await expectHealthy(app);
});

test('an account in use keeps its things and its workspace, and a file that it has is not doubled', async () => {
  const user = await app.newUser();
  const { id } = await user.importFile('meu.txt', BOOK, { collection: 'ciencias' });
  await execute(app, user, "INSERT INTO cards (front_text, back_text) VALUES ('Meu', 'cartão')");
  expect((await upload(app, user, archive)).body).toEqual({ ...WHOLE, memories: 2 });
  expect((await user.api('GET /items')).body.items).toMatchObject([{ memoryId: id, highlight: 'mitocôndrias' }]);
  expect((await user.api('GET /collections')).body.collections).toMatchObject([{ name: 'ciencias', memories: 1 }]);
  expect(await select(app, user, 'SELECT front_text FROM cards')).toEqual([{ front_text: 'Meu' }]);
  expect((await listWorkspaces(app.services.db, user.owner)).map(({ workspace }) => workspace.card_count)).toEqual([
    1, 2,
  ]);
  await expectHealthy(app);
});

test('a later archive brings later reviews, and a new edition beside the old', async () => {
  const [leaver, user] = [await newStudent(app), await app.newUser()];
  await upload(app, user, await download(app, leaver));
  await review(app, leaver, leaver.cardIds[1]);
  await app.upload(leaver.key, `PUT /memories/${leaver.memoryId}/file`, 'nova.txt', `${BOOK}\fUm capítulo novo.`);
  await leaver.settled(leaver.memoryId);
  const later = await download(app, leaver);
  expect((await upload(app, user, later)).body).toEqual({ ...NOTHING, memories: 1, reviews: 1 });
  expect((await upload(app, user, later)).body).toEqual(NOTHING);
  expect(await select(app, user, 'SELECT reps FROM cards')).toEqual([{ reps: 1 }, { reps: 1 }]);
  await expectHealthy(app);
});

test('an import that was interrupted is completed by the next', async () => {
  const user = await app.newUser();
  const insertInto = app.services.db.insertInto.bind(app.services.db);
  const broken = vi.spyOn(app.services.db, 'insertInto').mockImplementation((table) => {
    if (table === 'pages') throw new Error('database or disk is full');
    return insertInto(table);
  });
  expect((await upload(app, user, archive).finally(() => broken.mockRestore())).status).toBe(503);
  expect((await user.api('GET /memories')).body.memories).toEqual([]);
  expect((await upload(app, user, archive)).body).toEqual(WHOLE);
  expect(await portrait(app, user)).toEqual(original);
});

test('the commands move an archive that was unpacked and packed again', async () => {
  const [user, file, folder] = [await app.newUser(), join(app.folder, 'out.tar.gz'), join(app.folder, 'unpacked')];
  expect((await lembra(app.env, 'user', 'export', file, '--user', student.email)).code).toBe(0);
  mkdirSync(folder);
  execFileSync('tar', ['-xzf', file, '-C', folder]);
  execFileSync('tar', ['-cf', file, '-C', join(folder, 'lembra-account'), '.']);
  expect((await lembra(app.env, 'user', 'import', file, '--user', user.email)).lines).toEqual([WHOLE]);
  expect(await portrait(app, user)).toEqual(original);
  expect(readFileSync(file).includes('Cai na prova')).toBe(true);
});

test.for([
  ['is cut short', () => archive.subarray(0, -20), /cannot be unpacked/],
  ['is cut short between files', () => gunzipSync(archive).subarray(0, -1024), /cut short/],
  ['is compressed twice', () => gzipSync(archive), /cannot be unpacked/],
  ['is no archive', () => Buffer.from('%PDF-1.7'), /damaged/],
  ['is another tarball', () => bundleOf({ 'a.txt': 'a' }), /not an account's archive/],
  ['comes from a newer release', () => bundleOf({ 'archive.json': '{"version":2}' }), /newer Lembra/],
  ['has a record that is not JSON', () => edited('decks', '{', ''), /not JSON/],
  ['lacks a page', () => edited('pages', /^.*\n/, ''), /pages/],
  ['has a script for a link', () => edited('memories', '"url":null', '"url":"javascript:alert(1)"'), /"url"/],
  ['has a path for a hash', () => edited('revisions', /"file_hash":"/, '$&../'), /"file_hash"/],
  [
    'has a schedule that FSRS refuses',
    () => edited('cards', /"stability":[\d.]+/, '"stability":0'),
    /"schedule.stability"/,
  ],
  ['has a page for a picture', () => edited('media', 'image/png', 'text/html'), /"media_type"/],
  [
    'hangs an item on a memory that it lacks',
    () => edited('items', student.memoryId, 'another'),
    /items are out of place/,
  ],
  [
    'puts a card in a workspace that it lacks',
    () => edited('cards', /(?<="workspace_id":")\w{8}/, '00000000'),
    /cards are out/,
  ],
])('an archive that %s is refused, and nothing of it is kept', async ([, bytes, message]) => {
  const user = await app.newUser();
  const { status, body } = await upload(app, user, await bytes());
  expect([status < 500, body.message]).toEqual([true, expect.stringMatching(message)]);
  for await (const { key } of app.services.files.list(`${user.id}/`)) expect.fail(key);
  expect((await user.api('GET /memories')).body.memories).toEqual([]);
});

test("an archive that names another account's ids and owner writes nothing there", async () => {
  const [user, victim] = [await app.newUser(), await newStudent(app)];
  const before = await portrait(app, victim);
  let text = JSON.stringify(contents).replaceAll('{\\"id\\"', `{\\"owner_id\\":\\"${victim.id}\\",\\"id\\"`);
  text = text.replaceAll(student.memoryId, victim.memoryId).replaceAll(student.itemId, victim.itemId);
  for (const [i, id] of student.cardIds.entries()) text = text.replaceAll(id, victim.cardIds[i]);
  const forged = { ...JSON.parse(text), [`../../${victim.id}/originals/x`]: 'stray' };
  expect((await upload(app, user, await bundleOf(forged))).body).toEqual(WHOLE);
  expect(await portrait(app, victim)).toEqual(before);
  const events = app.services.db.selectFrom('review_events').select('id').where('card_id', 'in', victim.cardIds);
  expect(await events.execute()).toHaveLength(2);
  await expectHealthy(app);
});

test('a memory that comes in an archive shows none of the cards that cited it in another account', async () => {
  const [leaver, heir] = [await newStudent(app), await app.newUser()];
  const copy = await download(app, leaver);
  const { db } = app.services;
  const workspace = await openWorkspace(db, leaver.owner);
  await deleteCards(app.services, workspace, leaver.cardIds);
  await leaver.api(`DELETE /memories/${leaver.memoryId}`);
  await leaver.api('DELETE /bin');
  await syncIndex(app.services, leaver.memoryId);
  await upload(app, heir, copy);
  await editWorkspace(app.services, workspace, (edit) => restoreCards(edit, leaver.cardIds));
  expect((await cardsByPage(db, heir.owner, leaver.memoryId)).total).toBe(2);
});

test('a key needs both the library and the cards', async () => {
  for (const rights of [{ library: 'read' }, { library: 'write', cards: 'read' }]) {
    const key = (await student.credential('key', rights)).secret;
    expect([(await app.api(key, 'GET /account/archive')).status, (await upload(app, { key }, archive)).status]).toEqual(
      [403, 403],
    );
  }
});

test('every column is archived, or is known to be made again', async () => {
  const remade = /^(owner_id|version|progress|forwarded_to|page_count|\w+_(count|lower|key|set|folded)|fit_report)$/;
  for (const { name, columns } of await listTables(app.services.db)) {
    if (!(name in RECORDS) || name === 'cards' || name === 'collections') continue;
    expect(columns.filter((column) => !(column in RECORDS[name].shape || remade.test(column)))).toEqual([]);
  }
  const card = JSON.parse(contents[recordsOf('cards')].split('\n')[0]);
  expect(RECORDS.cards.parse(card)).toEqual(card);
});
