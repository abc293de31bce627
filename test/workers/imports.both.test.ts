import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openPassword, sealPassword } from '../../src/library/passwords.js';
import { checkIndex } from '../../src/search/maintenance.js';
import { startApp } from '../support/app.js';
import { highlight, pdf } from '../support/documents.js';

const app = await startApp({ LEMBRA_ALLOW_PRIVATE_HOSTS: '127.0.0.1' });
const routes = new Map();
const site = createServer((request, reply) => routes.get(request.url!.split('?')[0])(reply)).listen(0, '127.0.0.1');
await once(site, 'listening');
afterAll(() => site.close().closeAllConnections());

/** Serves a path, and gives its link. */
function publish(path, respond) {
  routes.set(path, respond);
  return `http://127.0.0.1:${(site.address() as any).port}${path}`;
}
const prose = (topic) =>
  Array.from({ length: 8 }, (_, i) => `A observação ${i} trata de ${topic} com algum detalhe.`).join(' ');
const article =
  (title, ...paragraphs) =>
  (reply) =>
    reply
      .setHeader('content-type', 'text/html; charset=utf-8')
      .end(`<title>${title}</title><article><p>${paragraphs.join('<p>')}</article>`);

test('the same bytes, or the same link, arriving at once make one memory', async () => {
  const user = await app.newUser();
  const link = publish('/once', article('Única', prose('corujas')));
  const files = await Promise.all([1, 2, 3, 4].map((n) => user.importFile(`${n}.txt`, 'O mesmo texto.')));
  const links = await Promise.all(['', '?utm_source=a', '?fbclid=b#topo'].map((tail) => user.importLink(link + tail)));
  expect([new Set(files.map(({ id }) => id)).size, new Set(links.map(({ id }) => id)).size]).toEqual([1, 1]);
  expect(links[0]).toMatchObject({ status: 'ready', title: 'Única', source: 'web', url: link });
  expect((await (await app.newUser()).importFile('1.txt', 'O mesmo texto.')).id).not.toBe(files[0].id);
});

test('a link to bytes that the library has is forwarded to that memory', async () => {
  const user = await app.newUser();
  const { id } = await user.importFile('lei.txt', prose('leis'));
  const link = publish('/lei.txt', (reply) => reply.setHeader('content-type', 'text/plain').end(prose('leis')));
  expect(await user.importLink(link, { collection: 'Leis' })).toMatchObject({
    status: 'forwarded',
    forwardedTo: [{ memoryId: id, duplicate: true }],
  });
  expect((await user.api('GET /memories')).body.memories).toMatchObject([{ id, collections: [{ name: 'Leis' }] }]);
});

test('a site that stumbles is asked again, and one that refuses is not', async () => {
  const user = await app.newUser();
  const asked = { shaky: 0, gone: 0 };
  const shaky = publish('/shaky', (reply) =>
    ++asked.shaky < 2 ? reply.writeHead(502).end() : article('Voltou', prose('redes'))(reply),
  );
  const gone = publish('/gone', (reply) =>
    ++asked.gone < 2 ? reply.writeHead(404).end() : article('Achada', prose('mapas'))(reply),
  );
  expect((await user.importLink(shaky)).status).toBe('ready');
  const failed = await user.importLink(gone);
  expect([failed.status, failed.error.code, asked]).toEqual(['failed', 'page_missing', { shaky: 2, gone: 1 }]);
  expect((await app.rest(user.token, 'listar_memorias')).body.total).toBe(1);
  expect(await user.importLink(gone)).toMatchObject({ id: failed.id, status: 'ready', error: null });
});

test('a damaged file fails with its cause, and harms no other', async () => {
  const user = await app.newUser();
  const [bad, good] = await Promise.all([
    user.importFile('a.pdf', '%PDF-1.7\nnothing'),
    user.importFile('b.txt', 'Inteiro.'),
  ]);
  expect([bad.error.code, good.status]).toEqual(['damaged_file', 'ready']);
});

test('a page fetched again keeps its items on their passages, and its old addresses', async () => {
  const user = await app.newUser();
  const [kept, dropped] = ['A jararaca é peçonhenta.', 'A sucuri é lenta.'];
  const { id } = await user.importLink(publish('/edition', article('Cobras', prose('cobras'), kept, dropped)));
  const [{ text }] = (await user.api(`GET /memories/${id}/pages`)).body.pages;
  for (const words of [kept, dropped]) {
    const span = { start: text.indexOf(words), end: text.indexOf(words) + words.length };
    await user.api('POST /items', { memoryId: id, text: '', page: 1, span });
  }
  const [before] = await app.search(user.token, 'sucuri', { tipo: 'conteudo' });
  const again = async () => user.settled((await user.api(`POST /memories/${id}/retry`)).body.memory.id);
  expect((await again()).revision).toBe(1);

  publish('/edition', article('Cobras', prose('répteis'), prose('cobras'), kept));
  expect((await again()).revision).toBe(2);
  const { items } = (await user.api('GET /items')).body;
  expect(items.map(({ highlight, revision }) => [highlight, revision]).sort()).toEqual([
    [kept, 2],
    [dropped, 1],
  ]);
  expect(await app.search(user.token, 'sucuri', { tipo: 'conteudo' })).toEqual([]);
  expect((await user.api(`GET /passages/${before.trecho_id}`)).body.text).toBe(before.trecho);

  publish('/edition', (reply) => reply.writeHead(404).end());
  expect((await again()).status).toBe('failed');
  expect(await app.search(user.token, 'répteis')).toHaveLength(1);
});

test('a list of links becomes a collection, in its order', async () => {
  const user = await app.newUser();
  const links = ['Um', 'Dois'].map((title) => publish(`/${title}`, article(title, prose(title))));
  const { forwardedTo } = await user.importFile('Leituras.txt', links.join('\n'));
  const memories = await Promise.all(forwardedTo.map(({ memoryId }) => user.settled(memoryId)));
  expect(memories).toMatchObject(['Um', 'Dois'].map((title) => ({ title, collections: [{ name: 'Leituras' }] })));
});

test('a list cannot take the place of a memory, whose text and items stay', async () => {
  const user = await app.newUser();
  const { id } = await user.importFile('aula.txt', prose('marés'));
  await user.api('POST /items', { memoryId: id, text: 'Rever.' });
  await app.upload(user.key, `PUT /memories/${id}/file`, 'links.txt', publish('/mar', article('Mar', prose('mares'))));
  expect(await user.settled(id)).toMatchObject({ status: 'failed', error: { code: 'conflict' }, revision: 1 });
  expect((await user.api('GET /items')).body.items).toMatchObject([{ text: 'Rever.' }]);
});

test('lists that name each other are followed one step', async () => {
  const user = await app.newUser();
  const first = publish('/first.txt', (reply) => reply.end(second));
  const second = publish('/second.txt', (reply) => reply.end(first));
  const { forwardedTo } = await user.importLink(first);
  expect((await user.settled(forwardedTo[0].memoryId)).error?.message).toContain('another list');
});

test('a file that stands for a failed link takes the title given with it', async () => {
  const user = await app.newUser();
  const url = publish('/members', (reply) => reply.writeHead(403).end());
  const { id } = await user.importLink(url);
  expect(await user.importFile('a.txt', prose('sócios'), { url, title: 'Aula 7' })).toMatchObject({
    id,
    title: 'Aula 7',
  });
});

test('a file that a link no longer stands for is a memory of its own', async () => {
  const user = await app.newUser();
  const url = publish('/draft.txt', (reply) => reply.end(prose('rascunhos')));
  const { id } = await user.importLink(url);
  await user.importFile('final.txt', prose('versões'), { url });
  expect((await user.importFile('draft.txt', prose('rascunhos'))).id).not.toBe(id);
  expect(await app.search(user.token, 'versões')).toMatchObject([{ memoria_id: id }]);
});

test('reading a PDF again does not bring back a highlight that its owner deleted', async () => {
  const user = await app.newUser();
  const { id } = await user.importFile('a.pdf', await pdf([['A line worth marking.', highlight(0)]]));
  const [item] = (await user.api('GET /items')).body.items;
  await user.api(`DELETE /items/${item.id}`);
  await user.api(`POST /memories/${id}/retry`);
  await user.settled(id);
  expect((await user.api('GET /items')).body.items).toEqual([]);
});

test('a memory removed at any moment of its import leaves nothing searchable, and stalls nothing', async () => {
  const user = await app.newUser();
  const stuck = (await user.api('POST /imports/link', { url: publish('/stuck', (reply) => reply.write('<p>')) })).body
    .memory;
  await user.api(`DELETE /memories/${stuck.id}`);
  let id;
  for (const stage of ['extract', 'index']) {
    const book = Array.from({ length: 1500 }, (_, i) => `Tamanduá ${stage} ${i}. ${prose('formigas')}`).join('\f');
    id = (await app.upload(user.key, 'POST /imports/file', 'livro.txt', book)).body.memory.id;
    const reached = async () => {
      const { body } = await user.api(`GET /memories/${id}`);
      return body.status === 'ready' || (body.status === 'working' && (stage === 'extract' || body.stage === stage));
    };
    await expect.poll(reached, { interval: 2, timeout: 60_000 }).toBe(true);
    await user.api(`DELETE /memories/${id}`);
    expect(await app.search(user.token, 'tamanduá')).toEqual([]);
  }
  expect((await user.importFile('depois.txt', 'A fila anda.')).status).toBe('ready');
  expect(await app.services.db.selectFrom('jobs').select('id').where('owner_id', '=', user.id).execute()).toEqual([]);
  expect(await checkIndex(app.services)).toEqual([]);
  await user.api(`POST /memories/${id}/restore`);
  expect(await user.settled(id)).toMatchObject({ status: 'ready', pages: 1500 });
});

test('a password reaches the worker, and is kept nowhere', async () => {
  const user = await app.newUser();
  const password = 'senha-que-não-fica';
  expect(await openPassword(app.services, 'someone', await sealPassword(app.services, 'someone', password))).toBe(
    password,
  );
  await user.importFile('a.txt', 'Texto.', { password });
  const files = readdirSync(app.env.LEMBRA_DATA_DIR, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files.filter(({ parentPath }) => parentPath.endsWith(join(user.id, 'pads')))).toEqual([]);
  // Closing any handle on SQLite's files would drop this process's locks on them.
  const others = files.filter(({ name }) => name !== 'lembra.db' && name !== 'lembra.db-shm');
  expect(others.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(password))).toEqual([]);
});
