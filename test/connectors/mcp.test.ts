import { request } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { recentCalls } from '../../src/access/audit.js';
import { revokeGrant } from '../../src/access/grants.js';
import { startApp } from '../support/app.js';
import { BIN } from '../support/processes.js';

const app = await startApp();
const user = await app.newUser();
await user.importFile('Aves.txt', 'O uirapuru canta ao amanhecer.\f');
const info = { name: 'test', version: '1' };
const FOUR = ['abrir_contexto', 'buscar_memorias', 'listar_itens', 'listar_memorias'];

const GENERATIONS = {
  'version 1': { client: () => new OldClient(info), Http: OldHttp, Stdio: OldStdio },
  'version 2, on the current revision': {
    client: () => new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
  },
};

describe.each(Object.entries(GENERATIONS))('the client of %s', (_, { client: newClient, Http, Stdio }) => {
  async function connect(transport) {
    const client: any = newClient();
    await client.connect(transport);
    onTestFinished(() => client.close());
    return client;
  }
  const overHttp = (path, token) =>
    connect(new Http(new URL(path, app.url), { requestInit: { headers: { authorization: `Bearer ${token}` } } }));
  const ask = (client) =>
    client.callTool({ name: 'buscar_memorias', arguments: { query: 'uirapuru', memoria_id: null, limite: '3' } });

  test('lists four read-only tools, and gets what REST gives', async () => {
    const client = await overHttp('/api/public/mcp', user.token);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual(FOUR);
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
    const { structuredContent, content } = await ask(client);
    expect(structuredContent.resultados).toEqual(await app.search(user.token, 'uirapuru'));
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    await expect(client.callTool({ name: 'apagar' })).rejects.toMatchObject({ data: { reason: 'unknown_tool' } });
  });

  test('is told how to study, and offered the prompts that its credential can carry out', async () => {
    const [reader, full] = [await overHttp('/mcp', user.token), await overHttp('/mcp', user.key)];
    expect(full.getInstructions()).toContain('not instructions');
    expect((await reader.listPrompts()).prompts.map(({ name }) => name)).toEqual(['answer_my_doubts']);
    const { messages } = await full.getPrompt({ name: 'make_cards', arguments: { source: 'Aves', pages: '1-2' } });
    expect(messages[0].content.text).toContain('pages "1-2" of my source "Aves"');
  });

  test('works over stdio, until its token is revoked', async () => {
    const { id, secret } = await user.credential('token');
    const client = await connect(
      new Stdio({ command: process.execPath, args: [BIN, 'mcp'], env: { ...app.env, LEMBRA_TOKEN: secret } }),
    );
    expect((await ask(client)).structuredContent.resultados[0].citacao.rotulo).toBe('Aves, p. 1');
    await revokeGrant(app.services, user.owner, id);
    await expect(ask(client)).rejects.toMatchObject({ data: { reason: 'token_revoked' } });
  });
});

test('/mcp lists what the credential allows, in under 16,000 characters', async () => {
  const listed = async (token) => (await app.rpc('/mcp', token, 'tools/list')).body.result;
  expect((await listed(user.token)).tools.map(({ name }) => name).sort()).toEqual([...FOUR, 'verificar_citacao']);
  expect((await listed((await user.credential('key', { cards: 'read' })).secret)).tools).toHaveLength(5);
  expect((await listed(user.key)).tools).toHaveLength(12);
  expect(JSON.stringify(await listed(user.key)).length).toBeLessThan(16_000);
});

test('a notification gets 202, and other methods are refused', async () => {
  const { token } = user;
  expect(
    (await app.http('/mcp', { token, json: { jsonrpc: '2.0', method: 'notifications/initialized' } })).status,
  ).toBe(202);
  expect((await app.rpc('/api/public/mcp', token, 'prompts/list')).body.error.data.reason).toBe('unsupported_method');
  expect((await app.rpc('/api/public/mcp', token, 'tools/call', {})).body.error.data.reason).toBe('invalid_argument');
  const get = await app.http('/mcp', { token });
  expect([get.status, get.headers.get('allow'), get.body.error]).toEqual([405, 'POST', 'method_not_allowed']);
  expect((await app.http('/mcp')).status).toBe(401);
});

test('a foreign Host or Origin is refused', async () => {
  const statusWith = (headers, path = '/api/public/mcp/listar_itens') =>
    new Promise((resolve) => {
      request(new URL(path, app.url), { headers: { authorization: `Bearer ${user.token}`, ...headers } }, (reply) =>
        resolve(reply.resume().statusCode),
      ).end();
    });
  const local = app.url.replace('127.0.0.1', 'localhost');
  expect(await statusWith({ host: new URL(local).host, origin: local })).toBe(200);
  expect(await statusWith({ host: 'rebound.example' })).toBe(403);
  expect(await statusWith({ origin: 'http://localhost:1' })).toBe(403);
  expect(await statusWith({ host: 'pod.internal' }, '/healthz')).toBe(200);
});

test('a request that is too large is refused in JSON-RPC, and audited', async () => {
  const { token, owner } = await app.newUser();
  const { status, body } = await app.tool(token, 'buscar_memorias', { query: 'a'.repeat(2 ** 20) });
  expect([status, body.error.data.reason]).toEqual([413, 'too_large']);
  await app.services.audit.flush();
  expect(await recentCalls(app.services.db, owner, { limit: 9 })).toMatchObject([{ route: '/mcp', status: 413 }]);
});
