import type { FastifyInstance } from 'fastify';
import type { Services } from '../connectors/services.js';

/** Serves Prometheus metrics on a port of their own, if one is set. `app` is the API to observe; a worker has none. */
export async function startMetrics(_services: Services, _app?: FastifyInstance): Promise<() => Promise<void>> {
  return async () => {};
}
