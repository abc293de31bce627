import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LembraError } from '../platform/errors.js';

const FILE = /^\/(assets\/|icon\.svg(\?|$))/;
const FOR_PROGRAMS = /^\/(api|v1|mcp|\.well-known)(\/|\?|$)/;

/** A program that asks for a missing route must get a 404, not the app. */
function isForSite({ method, url, headers }: FastifyRequest) {
  const wantsPage = (url === '/' || headers.accept?.includes('text/html')) && !FOR_PROGRAMS.test(url);
  return (method === 'GET' || method === 'HEAD') && (wantsPage || FILE.test(url));
}

/** The web app takes what no other route has. Its libraries load at the first visit, which keeps them out of start-up. */
export async function webRoutes(app: FastifyInstance) {
  let site: Promise<FastifyInstance['routing']> | undefined;
  app.setNotFoundHandler(async (request, reply) => {
    if (!isForSite(request)) throw new LembraError('not_found', 'There is nothing at this address.');
    site ??= import('./site.js').then(({ buildSite }) => buildSite());
    const route = await site;
    for (const [name, value = ''] of Object.entries(reply.getHeaders())) reply.raw.setHeader(name, value);
    route(request.raw, reply.hijack().raw);
  });
}
