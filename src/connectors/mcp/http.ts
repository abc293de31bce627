import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { asLembraError, LembraError } from '../../platform/errors.js';
import { type Outcome, reported, throughGate } from '../gate.js';
import type { Services } from '../services.js';
import { HTTP_STATUS } from '../status.js';
import type { Endpoint } from '../table.js';
import { mcpServer, rpcError, type Visit } from './server.js';
import { accountFor } from './tools.js';

const MOST_IN_BATCH = 100;

export interface Exchange {
  method: string;
  headers: Record<string, string | string[] | undefined>;
  body: string;
  requestId: string;
  /** Why the request cannot be answered. It is told only to a caller who has passed the gate. */
  fault?: LembraError;
}

export interface Answer {
  status: number;
  /** JSON, or empty for a notification. */
  body: string;
  /** The refusal, where it decides the status. */
  error?: LembraError;
}

type Message = { id?: unknown; method?: unknown; params?: { name?: unknown } } | null | undefined;

const servers = new WeakMap<Request, Server>();
// No tool sends anything before its result, so every reply is plain JSON.
const modern = createMcpHandler(({ requestInfo }) => servers.get(requestInfo as Request) as Server, {
  legacy: 'reject',
});

/** Hands one message to the SDK, by the path of its protocol revision. */
async function dispatch(server: Server, url: string, exchange: Exchange, parsedBody: Message) {
  // Older clients name only one of the two types that the transport insists on.
  const headers = new Headers({ accept: 'application/json, text/event-stream', 'content-type': 'application/json' });
  for (const [name, value] of Object.entries(exchange.headers))
    if (name.startsWith('mcp-')) headers.set(name, String(value));
  const request = new Request(url, { method: 'POST', headers });
  if (await isLegacyRequest(request, parsedBody)) {
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: undefined,
      enableJsonResponse: true,
    });
    await server.connect(transport);
    return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
  }
  servers.set(request, server);
  return modern.fetch(request, { parsedBody });
}

async function answerOne(
  services: Services,
  endpoint: Endpoint,
  exchange: Exchange,
  message: Message,
): Promise<Answer> {
  const { headers, requestId, fault } = exchange;
  const call = {
    authorization: headers.authorization as string | undefined,
    resource: endpoint.path,
    route: endpoint.path,
    requestId,
  };
  try {
    return await throughGate(
      services,
      { ...call, ...accountFor(endpoint, message?.method, message?.params?.name) },
      async (caller, outcome) => {
        if (fault) throw fault;
        // The SDK would hold a stream open for this, and nothing here ever changes unasked.
        if (message?.method === 'subscriptions/listen')
          throw new LembraError('unsupported_method', 'This server sends no notifications.');
        const visit: Visit = (_, work) =>
          work(caller, outcome).catch((thrown) => {
            outcome.error = reported(services, thrown, requestId);
            throw outcome.error;
          });
        const response = await dispatch(
          mcpServer(services, endpoint, visit),
          services.settings.publicUrl + endpoint.path,
          exchange,
          message,
        );
        return { status: response.status, body: withReason(await response.text(), outcome) };
      },
    );
  } catch (thrown) {
    const error = asLembraError(thrown);
    const body =
      endpoint.tailored && error === fault && error.code === 'unsupported_method'
        ? { error: 'method_not_allowed', error_description: error.message }
        : { jsonrpc: '2.0', id: message?.id ?? null, error: rpcError(error) };
    return { status: HTTP_STATUS[error.code], body: JSON.stringify(body), error };
  }
}

/** The SDK refuses some messages before any handler of ours runs. Those get a reason too, and the audit hears of it. */
function withReason(body: string, outcome: Outcome) {
  if (!body || outcome.error || outcome.results || !body.includes('"error"')) return body;
  const reply = JSON.parse(body);
  if (!reply.error) return body;
  outcome.error = new LembraError(
    reply.error.code === -32601 ? 'unsupported_method' : 'invalid_argument',
    reply.error.message,
  );
  return JSON.stringify({
    ...reply,
    error: { ...reply.error, data: { ...reply.error.data, reason: outcome.error.code } },
  });
}

/** One HTTP request to an MCP endpoint. Each message of a batch passes the gate, and so counts against the limit. */
export async function answerMcp(services: Services, endpoint: Endpoint, exchange: Exchange): Promise<Answer> {
  const refuse = (fault: LembraError) => answerOne(services, endpoint, { ...exchange, fault }, undefined);
  if (exchange.fault) return refuse(exchange.fault);
  if (exchange.method !== 'POST')
    return refuse(new LembraError('unsupported_method', 'This endpoint is stateless, and takes only POST.'));
  let parsed: Message | Message[];
  try {
    parsed = JSON.parse(exchange.body);
  } catch {
    return refuse(new LembraError('invalid_argument', 'The body is not JSON. Send one JSON-RPC message.'));
  }
  if (!Array.isArray(parsed)) return answerOne(services, endpoint, exchange, parsed);
  if (!parsed.length || parsed.length > MOST_IN_BATCH || parsed.some(Array.isArray)) {
    return refuse(new LembraError('invalid_argument', `A batch holds 1 to ${MOST_IN_BATCH} messages.`));
  }
  const answers: Answer[] = [];
  for (const message of parsed) {
    const answer = await answerOne(services, endpoint, exchange, message);
    if (answer.status === 401) return answer;
    answers.push(answer);
  }
  const bodies = answers.map(({ body }) => body).filter(Boolean);
  if (!bodies.length) return { status: 202, body: '' };
  const limited = answers.every(({ status }) => status === 429) ? answers[0] : undefined;
  return { status: 200, ...limited, body: `[${bodies.join()}]` };
}
