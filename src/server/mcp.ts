import type { FastifyInstance } from 'fastify';
import type { Services } from '../connectors/services.js';
import { MCP_ENDPOINTS } from '../connectors/table.js';
import { refusing } from './replies.js';

export async function mcpRoutes(app: FastifyInstance, services: Services) {
  // The SDK is loaded by the first call, to keep the start quick.
  let face: Promise<typeof import('../connectors/mcp/http.js')> | undefined;
  for (const endpoint of MCP_ENDPOINTS) {
    app.all(endpoint.path, async ({ method, headers, body, id }, reply) => {
      face ??= import('../connectors/mcp/http.js');
      const answer = await (await face).answerMcp(services, endpoint, {
        method,
        headers,
        body: String(body ?? ''),
        requestId: id,
      });
      if (answer.error) refusing(reply, answer.error, services.settings.publicUrl, endpoint.path);
      if (answer.status === 405) reply.header('allow', 'POST');
      return answer.body
        ? reply.code(answer.status).type('application/json').send(answer.body)
        : reply.code(answer.status).send();
    });
  }
}
