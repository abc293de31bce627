import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Services } from '../connectors/services.js';
import { MCP_ENDPOINTS } from '../connectors/table.js';
import { asLembraError, type LembraError } from '../platform/errors.js';
import { refusing, requestFault } from './replies.js';

export async function mcpRoutes(app: FastifyInstance, services: Services) {
  // The SDK is loaded by the first call, to keep the start quick.
  let face: Promise<typeof import('../connectors/mcp/http.js')> | undefined;
  for (const endpoint of MCP_ENDPOINTS) {
    async function handler({ method, headers, body, id }: FastifyRequest, reply: FastifyReply, fault?: LembraError) {
      face ??= import('../connectors/mcp/http.js');
      const exchange = { method, headers, body: String(body ?? ''), requestId: id, fault };
      const answer = await (await face).answerMcp(services, endpoint, exchange);
      if (answer.error) refusing(reply, answer.error, services.settings.publicUrl, endpoint.path);
      if (answer.status === 405) reply.header('allow', 'POST');
      reply.code(answer.status);
      return answer.body ? reply.type('application/json').send(answer.body) : reply.send();
    }
    app.all(endpoint.path, {
      handler,
      errorHandler: (thrown, request, reply) => handler(request, reply, asLembraError(requestFault(thrown))),
    });
  }
}
