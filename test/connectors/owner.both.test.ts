import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/platform/clock.js';
import { keepHouse } from '../../workers/housekeeping.js';
import { startApp } from '../support/app.js';

const app = await startApp();

test('only a key with `library` reaches the API, and only its own library', async () => {
  const [user, stranger] = [await app.newUser(), await app.newUser()];
  const { id, collections } = await user.importFile('a.txt', 'Texto reservado.', { collection: 'Minha' });
  const item = (await user.api('POST /items', { memoryId: id, text: 'Nota' })).body;
  const theirs = (await stranger.api('POST /collections', { name: 'Outra' })).body;
  for (const [route, json] of [
    [`GET /memories/${id}`],
    [`GET /memories/${id}/pages`],
    [`GET /memories/${id}/original`],
    [`GET /passages/${id}.1.1.0.5`],
    [`GET /passages/${item.id}`],
    [`PATCH /memories/${id}`, { title: 'x' }],
    [`POST /memories/${id}/retry`],
    [`DELETE /memories/${id}`],
    ['POST /items', { memoryId: id, text: 'x' }],
    [`PATCH /items/${item.id}`, { text: 'x' }],
    [`DELETE /items/${item.id}`],
    [`DELETE /collections/${collections[0].id}`],
    [`POST /collections/${theirs.id}/members`, { add: [id] }],
  ] as any) {
    expect([route, (await app.api(user.token, route, json)).status]).toEqual([route, 403]);
    expect([route, (await stranger.api(route, json)).status]).toEqual([route, 404]);
  }
});

test('an original comes back whole or in ranges, and never as a page', async () => {
  const user = await app.newUser();
  const html = `<title>Um</title><script>alert(1)</script><p>${'Uma frase qualquer. '.repeat(30)}</p>`;
  const { id } = await user.importFile('pá"gina.html', html);
  const { text, headers } = await user.api(`GET /memories/${id}/original`);
  expect(text).toBe(html);
  expect(headers.get('content-type')).toBe('application/octet-stream');
  expect(headers.get('content-disposition')).toMatch(/^attachment; filename\*=UTF-8''p%C3%A1/);
  const part = (range) => app.http(`/api/v1/memories/${id}/original`, { token: user.key, headers: { range } });
  expect(await part('bytes=1-5')).toMatchObject({ status: 206, text: 'title' });
  expect(await part('bytes=-4')).toMatchObject({ status: 206, text: '</p>' });
  expect((await part('bytes=99999-')).status).toBe(416);
});

test('the table of contents has the first page under each heading', async () => {
  const user = await app.newUser();
  const { id, pages } = await user.importFile(
    'a.md',
    `# Um\n\n${'Uma frase qualquer. '.repeat(150)}\n\n# Dois\n\nFim.`,
  );
  expect((await user.api(`GET /memories/${id}/headings`)).body.headings).toEqual([
    { page: 1, title: 'Um' },
    { page: pages, title: 'Dois' },
  ]);
});

test('a new title and corrected page numbers show in citations', async () => {
  const user = await app.newUser();
  const { id } = await user.importFile('scan001.txt', 'Capa.\fSumário.\fO tatu cava.');
  await user.api(`PATCH /memories/${id}`, { title: 'Mamíferos', firstPrintedPage: 3 });
  expect((await app.search(user.token, 'tatu'))[0].citacao).toMatchObject({
    rotulo: 'Mamíferos, p. 1',
    pagina: 3,
    pagina_impressa: '1',
  });
});

test('an item is searchable as it is written, edited and deleted', async () => {
  const user = await app.newUser();
  const { id: memoryId } = await user.settled(
    (await user.api('POST /imports/text', { text: 'Plano de estudo\nSemana um.' })).body.memory.id,
  );
  const { id, title } = (await user.api('POST /items', { memoryId, type: 'action', text: 'Comprar caderno' })).body;
  expect(title).toBe('Plano de estudo');
  expect(await app.search(user.token, 'caderno')).toMatchObject([{ trecho_id: id, tipo: 'acao' }]);
  expect((await user.api(`PATCH /items/${id}`, { text: 'Comprar lápis', done: true })).body.done).toBe(true);
  expect([(await app.search(user.token, 'caderno')).length, (await app.search(user.token, 'lápis')).length]).toEqual([
    0, 1,
  ]);
  await user.api(`DELETE /items/${id}`);
  expect(await app.search(user.token, 'lápis')).toEqual([]);
});

test('the bin hides a memory, gives it back, and in time deletes it with its file', async () => {
  const user = await app.newUser();
  const { id } = await user.importFile('a.txt', 'O quati sobe em árvores.');
  await user.api(`DELETE /memories/${id}`);
  expect(await app.search(user.token, 'quati')).toEqual([]);
  await user.api(`POST /memories/${id}/restore`);
  expect(await app.search(user.token, 'quati')).toHaveLength(1);

  await user.api(`DELETE /memories/${id}`);
  const again = await user.importFile('a.txt', 'O quati sobe em árvores.');
  expect((await user.api(`POST /memories/${id}/restore`)).status).toBe(409);
  const stored = async () => {
    await keepHouse(app.services);
    const keys = [];
    for await (const { key } of app.services.files.list(`${user.id}/`)) keys.push(key);
    return keys;
  };
  app.clock.advance(31 * DAY);
  expect(await stored()).toHaveLength(1);
  expect((await user.api(`GET /memories/${id}`)).status).toBe(404);
  await user.api(`DELETE /memories/${again.id}`);
  expect((await user.api('DELETE /bin')).body.deleted).toBe(1);
  app.clock.advance(2 * HOUR);
  expect(await stored()).toEqual([]);
});

test('a list is paged without gaps, by date or in the order of its collection', async () => {
  const user = await app.newUser();
  const memories = [];
  for (const n of [1, 2, 3, 4, 5])
    memories.push(await user.importFile(`${n}.txt`, `Aula ${n}.`, { collection: 'Curso' }));
  async function titles(query, cursor = '') {
    const { body } = await user.api(`GET /memories?limit=2&${query}${cursor && `&cursor=${cursor}`}`);
    return (
      body.memories.map(({ title }) => title).join('') + (body.nextCursor ? await titles(query, body.nextCursor) : '')
    );
  }
  expect(await titles('statuses=ready')).toBe('54321');
  expect(await titles(`order=collection&collectionId=${memories[0].collections[0].id}`)).toBe('12345');
});

test('a bad request says what is wrong with it', async () => {
  const { key: token, api } = await app.newUser();
  expect((await app.upload(token, 'POST /imports/file', 'a.txt', '')).body.error).toBe('empty_source');
  expect((await api('POST /imports/file', { file: { path: 'package.json' } })).body.message).toContain('multipart');
  expect((await api('POST /imports/link', { url: 'file:///a.txt' })).status).toBe(400);
  expect((await app.http('/api/v1/items', { token, body: '[' })).body.message).toContain('JSON');
  expect((await api('POST /imports/text', { text: 'a'.repeat(2 ** 20) })).body.error).toBe('too_large');
  expect((await api('PUT /items')).headers.get('allow')).toBe('GET, POST');
});

test('OpenAPI describes routes, uploads and downloads', async () => {
  const { paths } = (await app.http('/openapi.json')).body;
  expect(paths['/api/public/mcp/buscar_memorias'].get.parameters[0]).toMatchObject({
    name: 'query',
    in: 'query',
    required: true,
  });
  expect(paths['/api/v1/imports/file'].post.requestBody.content['multipart/form-data'].schema.required).toEqual([
    'file',
  ]);
  expect(paths['/api/v1/memories/{id}/original'].get.responses[200].content).toHaveProperty('*/*');
});
