import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { newEnvironment } from '../support/environment.js';
import { launch, lembra, serve } from '../support/processes.js';

const { env, folder, remove } = await newEnvironment();
afterAll(remove);
const run = (...args) => lembra(env, ...args);

function file(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

test('with no server and no account, a folder is imported, searched, annotated and removed', async () => {
  const lesson = file('Geografia/aula 2.txt', 'O Jalapão fica no Tocantins.');
  const empty = file('Geografia/extra/vazio.txt', '');
  file('Geografia/.DS_Store', 'x');
  const imported = await run('import', dirname(lesson), 'nowhere.pdf');
  const statusOf = (input) => imported.lines.find((line) => line.input === input);
  expect([imported.code, imported.lines.length]).toEqual([1, 3]);
  expect([statusOf(empty).error, statusOf('nowhere.pdf').error]).toEqual([
    'The file is empty.',
    expect.stringContaining('No such file'),
  ]);
  const { memoria_id } = statusOf(lesson);
  expect((await run('import', file('copia.txt', 'O Jalapão fica no Tocantins.'))).lines).toMatchObject([
    { status: 'duplicate', memoria_id },
  ]);
  expect((await run('list')).lines).toMatchObject([{ titulo: 'aula 2', status: 'ready', colecoes: ['Geografia'] }]);

  const { item_id } = (await run('note', 'add', memoria_id, 'Visitar o Jalapão', '--type', 'Ação')).lines[0];
  expect((await run('search', 'jalapao', '--type', 'acao')).lines).toMatchObject([{ trecho_id: item_id }]);
  expect((await run('reindex')).code).toBe(0);
  expect((await run('search', 'jalapao')).lines).toHaveLength(2);
  expect(await run('remove', 'unknown', memoria_id)).toMatchObject({ code: 1, lines: [{ status: 'removed' }] });
  expect((await run('search', 'jalapao')).lines).toEqual([]);
});

test('only the folder that a browser saves beside a page is passed over', async () => {
  const kept = ['Curso/aula/1.txt', 'Curso/aula_arquivos/2.txt', 'Curso/site.html'].map((name) => file(name, name));
  file('Curso/site_files/3.txt', 'Litter.');
  const { lines } = await run('import', join(folder, 'Curso'));
  expect(lines.map(({ input }) => input).sort()).toEqual(kept);
});

test('a file that cannot be written is named as it was given', async () => {
  const target = join(folder, 'nowhere', 'out.csv');
  for (const command of [['backup'], ['user', 'export'], ['cards', 'export']]) {
    expect(await run(...command, target)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${target} cannot be written`),
    });
  }
});

test('a token made and revoked by command holds on a running server, whose calls are audited', async () => {
  const user = ['--user', (await run('user', 'create', ' Leitor@Example.test ')).lines[0].email];
  const server = await serve(env);
  const [{ id, token }] = (await run('token', 'create', '--types', 'notas', ...user)).lines;
  expect((await server.rest(token, 'listar_itens')).status).toBe(200);
  await run('token', 'revoke', id, ...user);
  expect((await server.rest(token, 'listar_itens')).body.error).toBe('token_revoked');
  expect(await server.stop()).toBe(0);
  expect(server.output.stdout).toContain(server.url);
  const listed = await run('token', 'list', ...user);
  expect(listed.lines).toMatchObject([{ id, scope: { types: ['note'] }, lastUsedAt: expect.any(String) }]);
  expect(listed.stdout).not.toContain(token);
  expect((await run('audit', '--limit', '2', ...user)).lines).toMatchObject([
    { token: id, status: 401 },
    { token: id, status: 200 },
  ]);
});

test('imported text cannot steer the terminal', async () => {
  const { output, ended } = launch(env, 'import', file('\x1b[2Jnome.txt', 'Texto.'));
  expect(await ended).toBe(0);
  expect(output.stdout).not.toContain('\x1b');
});

test('wrong usage ends with 2, and a failure with 1', async () => {
  for (const args of [['nothing'], ['import'], ['audit', '--limit', 'x'], ['key', 'create', '--with', 'all']]) {
    expect([args, (await run(...args)).code]).toEqual([args, 2]);
  }
  expect(await run('list', '--user', 'nobody@example.test')).toMatchObject({ code: 1, stdout: '' });
  expect((await run('token', 'create', '--memories', 'unknown')).stderr).toContain('"unknown"');
});
