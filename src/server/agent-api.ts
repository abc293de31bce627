import type { FastifyInstance } from 'fastify';
import { discoveryDocument } from '../connectors/cards/discovery.js';
import { openApiDocument } from '../connectors/openapi.js';
import type { Services } from '../connectors/services.js';

/** The routes of the agent API that need no key. */
export async function agentRoutes(app: FastifyInstance, { settings: { publicUrl } }: Services) {
  let openApi: object | undefined;
  for (const base of ['/v1', '/v1/agent']) {
    app.get(base, async () => discoveryDocument(publicUrl));
    for (const name of ['openapi.json', 'swagger.json']) {
      app.get(`${base}/${name}`, async () => {
        openApi ??= openApiDocument(publicUrl);
        return openApi;
      });
    }
  }
}
