import { createHash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { examine } from '../../src/care/doctor.js';
import { startApp } from '../support/app.js';
import { PROFILE } from '../support/environment.js';
import { lembra } from '../support/processes.js';
import { BOOK, newStudent, portrait } from './student.js';

const app = await startApp();
const student = await newStudent(app);
const { memoryId, cardIds } = student;
const healthy = await portrait(app, student);

test.for([
  ['a wrong count of cards', 'update workspaces set card_count = 9', /counters or tags/],
  ['a wrong count of reviews', 'update workspaces set event_count = 0', /counters or tags/],
  ["a wrong count of a tag's cards", "update tags set card_count = 7 where tag = 'bio'", /counters or tags/],
  ["a card's lost tags", `delete from card_tags where card_id = '${cardIds[0]}'`, /counters or tags/],
  ['a stale date beside a tag', 'update card_tags set due_at = 1', /counters or tags/],
  ['wrong term statistics', 'update index_statistics set count = count + 1', /statistics/],
  ['a memory missing from the index', `delete from index_parts where memory_id = '${memoryId}'`, /index/],
  ['an import with no job', `update memories set status = 'working' where id = '${memoryId}'`, /job that does not/],
  ['a lost page', `delete from pages where memory_id = '${memoryId}' and number = 1`, /lacks some of its pages/],
])('%s is found and repaired', async ([name, damage, message]) => {
  await sql.raw(damage).execute(app.services.db);
  expect(await examine(app.services)).toMatchObject({
    ok: false,
    problems: expect.arrayContaining([expect.stringMatching(message)]),
  });
  expect((await examine(app.services, { repair: true })).repaired).toContainEqual(expect.stringMatching(message));
  await student.settled(memoryId);
  expect((await examine(app.services)).problems).toEqual([]);
  expect(await app.search(student.token, 'cloroplastos')).toHaveLength(1);
  // A lost page comes back in a new revision, so what cited the old one still finds it gone.
  if (name !== 'a lost page') expect(await portrait(app, student)).toEqual(healthy);
});

test('a changed or missing file is named until it is imported again', async () => {
  const key = `${student.id}/originals/${createHash('sha256').update(BOOK).digest('hex')}`;
  const path = join(app.services.settings.dataDir, 'files', key);
  writeFileSync(path, BOOK.toUpperCase());
  const { code, lines } = await lembra(app.env, 'doctor', '--repair');
  expect([code, lines]).toEqual([
    1,
    [{ ok: false, problems: [expect.stringContaining(`${key} does not match`)], repaired: [] }],
  ]);
  rmSync(path);
  expect((await examine(app.services)).problems).toEqual([expect.stringContaining(`${key} is missing`)]);
  await student.importFile('again.txt', BOOK);
  expect((await examine(app.services)).ok).toBe(true);
});

test.runIf(PROFILE === 'embedded')('an index that was merged since the last look is not taken for damage', async () => {
  await student.importFile('more.txt', 'Os ribossomos fazem proteínas.');
  await examine(app.services);
  await sql`insert into index_chunks (index_chunks) values ('optimize')`.execute(app.services.db);
  expect((await examine(app.services)).problems).toEqual([]);
});

test('work under way is no problem', async () => {
  let done = false;
  const importing = Promise.all([1, 2, 3, 4].map(() => newStudent(app))).finally(() => (done = true));
  while (!done) expect((await examine(app.services)).problems).toEqual([]);
  await importing;
});
