import { expect, test } from 'vitest';
import { DATA_TYPES } from '../../src/access/scope.js';
import { startApp } from '../support/app.js';

const app = await startApp();
const filler = (count, topic) =>
  Array.from({ length: count }, (_, i) => `A frase ${i} fala de ${topic} sem pressa.`).join(' ');
const PAGES = [
  'Abertura do livro.',
  `${filler(120, 'rios')} O pirarucu respira ar. ${filler(40, 'lagos')}`,
  '',
  'Fim do livro.',
];
const CAPTIONS = `WEBVTT\n\n${Array.from({ length: 200 }, (_, i) => {
  const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 23);
  return `${clock(i * 30)} --> ${clock(i * 30 + 30)}\nTrecho número ${i} da aula de hoje.`;
}).join('\n\n')}\n`;

const user = await app.newUser();
const book = await user.importFile('Peixes.txt', PAGES.join('\f'), { collection: 'Biologia' });
const video = await user.importFile('aula.vtt', CAPTIONS, {
  url: 'https://youtu.be/abcdefghijk',
  collection: 'Vídeos',
});
const start = PAGES[1].indexOf('O pirarucu');
await user.api('POST /items', {
  memoryId: book.id,
  type: 'doubt',
  text: 'E na seca?',
  page: 2,
  span: { start, end: start + 10 },
});
await user.api('POST /items', { memoryId: book.id, type: 'action', text: `Reler ${'tudo '.repeat(200)}` });

const call = async (name, args = {}, token = user.token) => (await app.rest(token, name, args)).body;
const scoped = async (only, types: readonly string[] = DATA_TYPES) =>
  (await user.credential('token', { scope: { only: only && { memories: [], collections: [], ...only }, types } }))
    .secret;

test('memories are listed newest first, and filtered by title and collection', async () => {
  const { memorias, total, proximo_cursor } = await call('listar_memorias');
  expect([memorias.map(({ fonte }) => fonte), total, proximo_cursor]).toEqual([['video', 'texto'], 2, null]);
  expect(memorias[1]).toMatchObject({ titulo: 'Peixes', origem: 'Peixes.txt', paginas: 4, colecoes: ['Biologia'] });
  expect((await call('listar_memorias', { query: 'PÊIX' })).total).toBe(1);
  expect((await call('listar_memorias', { query: '%' })).total).toBe(0);
  expect((await call('listar_memorias', { colecao: 'videos' })).memorias[0].memoria_id).toBe(video.id);
});

test('following proximo_id, or anterior_id, reaches all of the text', async () => {
  for (const [pagina, step] of [
    [1, 'proximo_id'],
    [4, 'anterior_id'],
  ]) {
    const windows = [await call('abrir_contexto', { memoria_id: book.id, pagina })];
    while (windows.at(-1)[step])
      windows.push(await call('abrir_contexto', { memoria_id: book.id, trecho_id: windows.at(-1)[step] }));
    const seen = new Set(windows.flatMap(({ texto }) => texto.split(/\s+/)));
    expect(
      PAGES.join(' ')
        .split(/\s+/)
        .filter((word) => !seen.has(word)),
    ).toEqual([]);
    for (const { texto, citacao } of windows) {
      expect(texto.length).toBeLessThanOrEqual(1800);
      expect(PAGES[citacao.pagina - 1]).toContain(texto);
    }
  }
});

test('an excerpt opens in its context, with the items of its page', async () => {
  const [hit] = await app.search(user.token, 'pirarucu', { tipo: 'Conteúdos' });
  expect(hit.citacao).toEqual({ rotulo: 'Peixes, p. 2', pagina: 2, link: `${app.url}/r/${hit.trecho_id}` });
  const { texto, anotacoes } = await call('abrir_contexto', { memoria_id: book.id, trecho_id: hit.trecho_id });
  expect(texto).toContain(hit.trecho);
  expect(anotacoes).toMatchObject([{ tipo: 'duvida', texto: 'E na seca?', destaque: 'O pirarucu' }]);
});

test('a video opens at a second, and is cited where the returned text begins', async () => {
  const { texto, citacao } = await call('abrir_contexto', { memoria_id: video.id, segundos: 4515 });
  expect(texto).toContain('Trecho número 150 ');
  const seconds = 30 * Number(/número (\d+)/.exec(texto)![1]);
  expect(citacao).toMatchObject({ segundos: seconds, url: `https://www.youtube.com/watch?v=abcdefghijk&t=${seconds}` });
});

test('items are cut to 600 characters, filtered by type and paged', async () => {
  const first = await call('listar_itens', { limite: 1 });
  expect(first.itens).toMatchObject([{ tipo: 'acao', concluida: false }]);
  expect(first.itens[0].texto).toHaveLength(600);
  expect(await call('listar_itens', { limite: 999, cursor: first.proximo_cursor })).toMatchObject({
    itens: [{ tipo: 'duvida' }],
    proximo_cursor: null,
  });
  expect((await call('listar_itens', { tipo: 'AÇÕES' })).itens).toHaveLength(1);
});

test('a collection scope takes in later members, and hides other collections', async () => {
  const other = await app.newUser();
  const first = await other.importFile('a.txt', 'Primeiro.', { collection: 'Direito' });
  const only = { memories: [], collections: [first.collections[0].id] };
  const { secret } = await other.credential('token', { scope: { only, types: DATA_TYPES } });
  await other.importFile('b.txt', 'Segundo.', { collection: 'Terapia' });
  expect((await call('listar_memorias', {}, secret)).total).toBe(1);
  await other.importFile('b.txt', 'Segundo.', { collection: 'direito' });
  expect((await call('listar_memorias', {}, secret)).memorias.map(({ colecoes }) => colecoes)).toEqual([
    ['Direito'],
    ['Direito'],
  ]);
  expect((await call('listar_memorias', { colecao: 'Terapia' }, secret)).error).toBe('not_found');
});

test('without conteudo, an item shows nothing of the text that it marks', async () => {
  const { text, body } = await app.rest(await scoped(null, ['doubt']), 'listar_itens');
  expect(body.itens).toHaveLength(1);
  expect(text).not.toContain('pirarucu');
});

test('each refusal has its reason', async () => {
  const [narrow, notes] = [await scoped({ memories: [video.id] }), await scoped(null, ['note'])];
  const [stranger, cardsOnly] = [(await app.newUser()).token, (await user.credential('key')).secret];
  const memoria_id = book.id;
  for (const [reason, status, token, name, args] of [
    ['scope_memory', 403, narrow, 'buscar_memorias', { query: 'rios', memoria_id }],
    ['scope_memory', 403, narrow, 'abrir_contexto', { memoria_id: video.id, trecho_id: `${book.id}.1.1.0.5` }],
    ['scope_data_type', 403, notes, 'abrir_contexto', { memoria_id }],
    ['scope_data_type', 403, notes, 'buscar_memorias', { query: 'rios', tipo: 'conteudo' }],
    ['scope_data_type', 403, cardsOnly, 'listar_memorias', {}],
    ['not_found', 404, stranger, 'listar_itens', { memoria_id }],
    ['not_found', 404, user.token, 'abrir_contexto', { memoria_id, pagina: 1e15 }],
    ['not_found', 404, user.token, 'abrir_contexto', { memoria_id, trecho_id: `${book.id}.1.1.0.9999` }],
    ['invalid_argument', 400, user.token, 'abrir_contexto', { memoria_id, pagina: 1, segundos: 3 }],
    ['invalid_argument', 400, user.token, 'abrir_contexto', { memoria_id, segundos: 3 }],
    ['invalid_argument', 400, user.token, 'buscar_memorias', { query: 'rios', page: 2 }],
    ['invalid_argument', 400, user.token, 'buscar_memorias', { query: 'ri\0os' }],
    ['invalid_argument', 400, user.token, 'buscar_memorias', { query: 'rios', limite: 'muitos' }],
    ['invalid_argument', 400, user.token, 'listar_memorias', { cursor: 'x' }],
  ] as any) {
    const rest = await app.rest(token, name, args);
    expect([name, args, rest.status, rest.body.error]).toEqual([name, args, status, reason]);
    const { result, error } = (await app.tool(token, name, args, '/api/public/mcp')).body;
    if (status === 403) expect([result.isError, JSON.parse(result.content[0].text)]).toEqual([true, rest.body]);
    else expect(error.data.reason).toBe(reason);
  }
});

test('a search with no hit says what to try next', async () => {
  expect(await call('buscar_memorias', { query: 'xilofone' })).toEqual({
    resultados: [],
    dica: expect.stringContaining('listar_memorias'),
  });
});

test('deep research searches and fetches by id, and cites a URL', async () => {
  const research = async (name, args) =>
    (await app.tool(user.token, name, args, '/mcp/research')).body.result.structuredContent;
  const [found] = (await research('search', { query: 'pirarucu respira' })).results;
  expect(found).toMatchObject({ title: 'Peixes, p. 2', url: `${app.url}/r/${found.id}` });
  expect(await research('fetch', { id: found.id })).toMatchObject({
    id: found.id,
    text: expect.stringContaining('pirarucu respira'),
  });
});
