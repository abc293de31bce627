import { ProtocolError, Server } from '@modelcontextprotocol/server';
import { type Caller, may } from '../../access/caller.js';
import { asLembraError, type ErrorCode, LembraError } from '../../platform/errors.js';
import { type Outcome, reasonOf, reported } from '../gate.js';
import { perform } from '../operation.js';
import type { Services } from '../services.js';
import type { Endpoint } from '../table.js';
import { PROMPTS } from './guidance.js';
import { findTool, listTools } from './tools.js';

/** Runs one request as its caller. Over HTTP the gate has been passed already; over stdio this passes it. */
export type Visit = <Result>(
  request: { method: string; toolName?: string },
  work: (caller: Caller, outcome: Outcome) => Promise<Result>,
) => Promise<Result>;

const RPC_CODES: Partial<Record<ErrorCode, number>> = {
  unsupported_method: -32601,
  invalid_argument: -32602,
  unknown_tool: -32602,
  not_found: -32602,
  unavailable: -32603,
  server_error: -32603,
};

export const rpcError = (error: LembraError) => ({
  code: RPC_CODES[error.code] ?? -32000,
  message: error.message,
  data: { reason: reasonOf(error) },
});

const promptsFor = (caller: Caller) => PROMPTS.filter(({ needs }) => needs.every((needed) => may(caller, needed)));

/** The low-level server costs a tenth of `McpServer` to make, and one is made for each HTTP request. */
export function mcpServer(services: Services, endpoint: Endpoint, visit: Visit) {
  const websiteUrl = services.settings.publicUrl;
  const icons = [{ src: `${websiteUrl}/icon.svg`, mimeType: 'image/svg+xml' }];
  const server = new Server(
    { name: 'lembra', title: 'Lembra', version: 'v1', websiteUrl, icons },
    { capabilities: { tools: {}, ...(endpoint.tailored && { prompts: {} }) }, instructions: endpoint.instructions },
  );
  const answer: Visit = (request, work) =>
    visit(request, work).catch((thrown) => {
      const { code, message, data } = rpcError(asLembraError(thrown));
      throw new ProtocolError(code, message, data);
    });

  server.setRequestHandler('tools/list', (request) =>
    answer(request, async (caller) => ({ tools: listTools(endpoint, caller) })),
  );
  server.setRequestHandler('tools/call', ({ method, params }) =>
    answer({ method, toolName: params.name }, async (caller, outcome) => {
      const { connector, operation } = findTool(endpoint, params.name) ?? {};
      if (!connector?.tools || !operation) {
        throw new LembraError('unknown_tool', 'There is no such tool. Call tools/list for their names.');
      }
      try {
        const output = await perform(services, caller, operation, params.arguments ?? {});
        outcome.results = operation.count?.(output) ?? 1;
        return connector.tools.success(output);
      } catch (thrown) {
        const result = connector.tools.failure(asLembraError(thrown), operation);
        if (!result) throw thrown;
        outcome.error = reported(services, thrown);
        return result;
      }
    }),
  );
  server.fallbackRequestHandler = (request) =>
    answer(request, async () => {
      throw new LembraError('unsupported_method', 'This server has no such method. Use tools/list and tools/call.');
    });
  if (!endpoint.tailored) return server;

  server.setRequestHandler('prompts/list', (request) =>
    answer(request, async (caller) => ({
      prompts: promptsFor(caller).map(({ needs: _needs, text: _text, ...listing }) => listing),
    })),
  );
  server.setRequestHandler('prompts/get', ({ method, params: { name, arguments: given = {} } }) =>
    answer({ method }, async (caller) => {
      const prompt = promptsFor(caller).find((each) => each.name === name);
      if (!prompt) throw new LembraError('not_found', 'There is no such prompt. Call prompts/list for their names.');
      const missing = prompt.arguments.find((argument) => argument.required && !given[argument.name]);
      if (missing) throw new LembraError('invalid_argument', `This prompt needs the argument "${missing.name}".`);
      return { messages: [{ role: 'user' as const, content: { type: 'text' as const, text: prompt.text(given) } }] };
    }),
  );
  return server;
}
