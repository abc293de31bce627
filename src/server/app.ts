import { randomUUID } from 'node:crypto';
import Fastify, { type FastifyInstance } from 'fastify';
import { plainFailure, reported } from '../connectors/gate.js';
import type { Services } from '../connectors/services.js';
import { HOUR } from '../platform/clock.js';
import { authRoutes } from './auth/routes.js';
import { descriptionRoutes } from './descriptions.js';
import { guardHostAndOrigin } from './guard.js';
import { healthRoutes } from './health.js';
import { mcpRoutes } from './mcp.js';
import { refusing, requestFault } from './replies.js';
import { restRoutes } from './rest.js';
import { webRoutes } from './web.js';

/** A body is parsed only after its caller has passed the gate: so a bad one is refused and audited like any call. */
function keepBodiesAsText(app: FastifyInstance) {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, (_, body, done) => done(null, body));
}

function logCalls(app: FastifyInstance, { log }: Services) {
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers({ 'x-request-id': request.id, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    done();
  });
  // The route's pattern, never its URL: a query string holds what was searched for.
  app.addHook('onResponse', ({ id, method, routeOptions }, { statusCode, elapsedTime }, done) => {
    const line = { requestId: id, method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime) };
    log[statusCode >= 500 ? 'warn' : 'debug'](line, 'request');
    done();
  });
}

export function buildApp(services: Services) {
  const { publicUrl, trustedProxies } = services.settings;
  const app = Fastify({
    genReqId: () => randomUUID(),
    trustProxy: trustedProxies.length ? trustedProxies : false,
    requestTimeout: HOUR,
    // A query of 1,000 characters may take nine bytes for each.
    http: { maxHeaderSize: 32 * 1024 },
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 500 },
  });
  keepBodiesAsText(app);
  logCalls(app, services);
  guardHostAndOrigin(app, services.settings);
  app.setErrorHandler((thrown, request, reply) => {
    const error = reported(services, requestFault(thrown), request.id);
    return refusing(reply, error, publicUrl).send(plainFailure(error));
  });
  for (const routes of [healthRoutes, mcpRoutes, restRoutes, descriptionRoutes, authRoutes, webRoutes]) {
    app.register((scope) => routes(scope, services));
  }
  return app;
}
