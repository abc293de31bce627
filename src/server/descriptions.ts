import type { FastifyInstance } from 'fastify';
import { discoveryDocument } from '../connectors/cards/discovery.js';
import { openApiDocument } from '../connectors/openapi.js';
import type { Services } from '../connectors/services.js';

const AGENT_BASES = ['/v1', '/v1/agent'];
const OPENAPI_PATHS = [
  '/openapi.json',
  ...AGENT_BASES.flatMap((base) => [`${base}/openapi.json`, `${base}/swagger.json`]),
];

/** The documents that describe the APIs. They need no credential. */
export async function descriptionRoutes(app: FastifyInstance, { settings: { publicUrl } }: Services) {
  for (const base of AGENT_BASES) app.get(base, async () => discoveryDocument(publicUrl));
  let openApi: object | undefined;
  for (const path of OPENAPI_PATHS) {
    app.get(path, async () => {
      openApi ??= openApiDocument(publicUrl);
      return openApi;
    });
  }
}
