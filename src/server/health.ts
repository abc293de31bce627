import type { FastifyInstance } from 'fastify';
import { failingParts } from '../care/readiness.js';
import type { Services } from '../connectors/services.js';

export async function healthRoutes(app: FastifyInstance, services: Services) {
  const probe = { config: { anyHost: true } };
  app.get('/healthz', probe, async () => ({ ok: true }));
  // Anybody may ask, so calls that overlap share one round of checks.
  let checking: Promise<string[]> | undefined;
  app.get('/readyz', probe, async (_, reply) => {
    checking ??= failingParts(services).finally(() => {
      checking = undefined;
    });
    const failing = await checking;
    return reply.code(failing.length ? 503 : 200).send({ ok: !failing.length, failing });
  });
}
