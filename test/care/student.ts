import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect } from 'vitest';
import { listBin } from '../../src/cards/bin.js';
import { openWorkspace } from '../../src/cards/workspaces.js';
import { pack, textEntry, unpack } from '../../src/care/bundle.js';
import { readAddress } from '../../src/library/passages.js';
import { saveFile } from '../../src/platform/files/save.js';
import { PROFILE } from '../support/environment.js';

/** Settings that make an installation an embedded one, whichever profile is under test. */
export const EMBEDDED = { LEMBRA_DATABASE_URL: '', LEMBRA_MEILI_URL: '', LEMBRA_REDIS_URL: '' };
/** From which settings to which: across the profiles where both are at hand. */
export const MOVES =
  PROFILE === 'server'
    ? [
        ['embedded to server', EMBEDDED, {}],
        ['server to embedded', {}, EMBEDDED],
      ]
    : [['embedded to embedded', {}, {}]];

export const BOOK = 'A fotossíntese ocorre nos cloroplastos.\fAs mitocôndrias fazem a respiração celular.';

export async function cardCall(app, { key }, path, json) {
  const { status, text, body } = await app.http(`/v1/agent/${path}`, { token: key, json });
  expect(status, text).toBe(200);
  return body.data;
}
export const execute = (app, user, sql) => cardCall(app, user, 'sql/execute', { sql });
export const select = async (app, user, sql) => (await cardCall(app, user, 'sql/query', { sql })).rows;
export const review = (app, user, cardId) =>
  cardCall(app, user, 'reviews/submit', {
    cardId,
    reviewId: randomUUID(),
    rating: 'Good',
    reviewedTimeZone: 'America/Sao_Paulo',
  });

/** An account with one of everything. */
export async function newStudent(app) {
  const user = await app.newUser();
  const { id: memoryId } = await user.importFile('Biologia: célula?.txt', BOOK, { collection: 'Ciências' });
  const marked = { memoryId, page: 2, span: { start: 3, end: 15 }, text: 'Cai na prova.', type: 'doubt' };
  const itemId = (await user.api('POST /items', marked)).body.id;
  await user.api(`DELETE /memories/${(await user.importFile('velho.txt', 'Um rascunho.')).id}`);
  await user.importFile('vazio.txt', ' \n ');
  const picture = await saveFile(app.services, user.id, 'media', [Buffer.from('a picture')]);
  const media = { ...picture, owner_id: user.id, name: 'célula.png', media_type: 'image/png' };
  await app.services.db.insertInto('media').values(media).execute();
  const { rows } = await execute(
    app,
    user,
    `INSERT INTO cards (front_text, back_text, tags, source_ref) VALUES
      ('Onde?', 'Cloroplastos', ('bio', 'célula'), '${memoryId}.1.1.0.39'),
      ('Quem?', 'Mitocôndrias', ('bio'), '${itemId}'), ('Errado', 'x', (), NULL)`,
  );
  for (const { card_id } of [rows[0], rows[2]]) await review(app, user, card_id);
  await execute(app, user, "DELETE FROM cards WHERE front_text = 'Errado'");
  await execute(app, user, "INSERT INTO decks (name, tags) VALUES ('Prova', ('bio'))");
  return { ...user, memoryId, itemId, cardIds: rows.map(({ card_id }) => card_id) };
}

/** All that an account's owner can see, with ids and addresses replaced by what they lead to. */
export async function portrait(app, user) {
  const get = async (path) => (await user.api(`GET ${path}`)).body;
  const { db, files } = app.services;
  const memories = [...(await get('/memories')).memories, ...(await get('/memories?view=bin')).memories];
  const cards = await select(app, user, 'SELECT * FROM cards ORDER BY front_text');
  const workspace = await openWorkspace(db, user.owner);
  const media = await db.selectFrom('media').selectAll().where('owner_id', '=', user.id).execute();
  return {
    memories: await Promise.all(
      memories.map(async ({ id, title, status, error, createdAt, deletedAt, pages, collections }) => {
        const original = (await user.api(`GET /memories/${id}/original`)).text;
        return {
          title,
          status,
          error,
          createdAt,
          deletedAt,
          pages,
          original,
          in: collections.map(({ name }) => name),
        };
      }),
    ),
    items: (await get('/items')).items.map(({ id, memoryId, citation, ...item }) => item),
    found: (await app.search(user.token, 'mitocôndrias prova')).map(({ trecho }) => trecho).sort(),
    cards: await Promise.all(
      cards.map(async ({ card_id, source_ref, source_memory_id, ...card }) => {
        return { ...card, cited: (await readAddress(app.services, user.owner, source_ref)).text };
      }),
    ),
    binned: (await listBin(db, workspace, 10)).cards.map(({ card, deletedAt }) => [card.frontText, deletedAt]),
    decks: await select(app, user, 'SELECT name, tags, created_at FROM decks'),
    reviews: await select(
      app,
      user,
      'SELECT rating, reviewed_at_server FROM review_events ORDER BY reviewed_at_server',
    ),
    media: await Promise.all(media.map(async ({ name, hash }) => [name, await files.size(`${user.id}/media/${hash}`)])),
  };
}

/** The files of a backup or an archive, by path. */
export async function contentsOf(app, bytes) {
  const path = join(app.folder, randomUUID());
  await writeFile(path, bytes);
  const contents = {};
  for await (const entry of unpack(path)) contents[entry.path] = String(await buffer(entry.bytes));
  return contents;
}

export async function bundleOf(contents) {
  async function* entries() {
    for (const [path, text] of Object.entries(contents)) yield textEntry(path, text);
  }
  return buffer(pack(entries()));
}
