import { once } from 'node:events';
import { createServer } from 'node:http';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../connectors/services.js';
import { LembraError } from '../platform/errors.js';

/** Serves Prometheus metrics on a port of their own, if one is set. `app` is the API to observe; a worker has none. */
export async function startMetrics(services: Services, app?: FastifyInstance): Promise<() => Promise<void>> {
  const { metricsHost: host, metricsPort: port } = services.settings;
  if (!port) return async () => {};
  const gather = (await import('./measures.js')).measure(services, app);
  const server = createServer(async (request, reply) => {
    if (request.url?.split('?')[0] !== '/metrics') return reply.writeHead(404).end();
    const text = await gather().catch((err) => services.log.error({ err }, 'could not gather metrics'));
    return reply.writeHead(text ? 200 : 500, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' }).end(text);
  });
  await once(server.listen(port, host), 'listening').catch(({ code }) => {
    const advice = 'Give each process a LEMBRA_METRICS_PORT of its own.';
    throw new LembraError('conflict', `Cannot serve metrics on ${host}:${port} (${code}). ${advice}`);
  });
  return async () => {
    server.close();
    server.closeAllConnections();
  };
}
