import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import type { Services } from '../connectors/services.js';
import { indexReady } from '../search/maintenance.js';

export async function healthRoutes(app: FastifyInstance, services: Services) {
  const probe = { config: { anyHost: true } };
  app.get('/healthz', probe, async () => ({ ok: true }));
  app.get('/readyz', probe, async (_, reply) => {
    const { db, redis, files } = services;
    const checks = {
      database: sql`select 1`.execute(db),
      index: indexReady(services),
      redis: redis?.ping(),
      files: files.size('probe'),
    };
    const results = await Promise.allSettled(Object.values(checks));
    const failing = Object.keys(checks).filter((_, i) => results[i]?.status === 'rejected');
    return reply.code(failing.length ? 503 : 200).send({ ok: !failing.length, failing });
  });
}
