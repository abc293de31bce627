import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';

const info = { name: 'tutor', version: '1' };
const SDKS = {
  1: { newClient: () => new OldClient(info), Transport: OldTransport, finish: (answer) => answer.get('code') },
  2: {
    newClient: () => new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Transport: StreamableHTTPClientTransport,
    finish: (answer) => answer,
  },
};

/**
 * An official MCP client that was given only `url`, has met its 401 and registered. `authorizeAt` is where it sends
 * the person, and `connected()` waits for them to come back.
 */
export async function startAssistant(sdk, url, fetch?) {
  const callback = createServer((_, reply) => reply.end('Back at the assistant')).listen(0, '127.0.0.1');
  const returned = once(callback, 'request');
  await once(callback, 'listening');
  onTestFinished(() => callback.close().closeAllConnections());
  const origin = `http://127.0.0.1:${callback.address().port}`;
  const kept: any = {};
  const keep = (name) => (value) => void Object.assign(kept, { [name]: value });
  const authProvider = {
    redirectUrl: `${origin}/callback`,
    clientMetadata: { client_name: 'Tutor', redirect_uris: [`${origin}/callback`] },
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep('discovery'),
    invalidateCredentials: () => keep('tokens')(undefined),
    redirectToAuthorization: keep('authorizeAt'),
  };
  const { newClient, Transport, finish } = SDKS[sdk];
  const newTransport = () => new Transport(new URL(url), { authProvider, fetch });
  const refused = newTransport();
  await expect(newClient().connect(refused)).rejects.toThrow(/unauthorized/i);

  async function connected() {
    const [request] = await returned;
    await refused.finishAuth(finish(new URL(request.url, origin).searchParams));
    const client = newClient();
    await client.connect(newTransport());
    onTestFinished(() => client.close());
    const call = async (name, args = {}) => {
      const result = await client.callTool({ name, arguments: args });
      if (result.isError) throw new Error(result.content[0].text);
      return result.structuredContent;
    };
    return { call, tools: async () => (await client.listTools()).tools.map(({ name }) => name) };
  }
  return { origin, kept, authorizeAt: String(kept.authorizeAt), connected };
}
