import { readFile } from 'node:fs/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Services } from '../connectors/services.js';
import { LembraError } from '../platform/errors.js';
import { builtFile } from '../platform/package.js';

const SELF = "'self'";

/** There is no `form-action`: it would also stop the redirect with which consent returns to an assistant. */
const PAGE_POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: [SELF, "'wasm-unsafe-eval'"],
  styleSrc: [SELF],
  imgSrc: [SELF, 'data:', 'blob:'],
  mediaSrc: [SELF, 'blob:'],
  fontSrc: [SELF],
  connectSrc: [SELF],
  workerSrc: [SELF],
  frameSrc: ['https://www.youtube-nocookie.com'],
  frameAncestors: ["'none'"],
  baseUri: ["'none'"],
};

/** A program that asks for a missing route or file must get a 404, not the app. */
const wantsPage = ({ url, headers }: FastifyRequest) =>
  (url === '/' || headers.accept?.includes('text/html')) && !/^\/(api|v1|mcp|\.well-known)(\/|\?|$)/.test(url);

/** The web app: its files, and its one page at every path that a browser opens. */
export async function webRoutes(app: FastifyInstance, _services: Services) {
  const [{ default: helmet }, { default: files }] = await Promise.all([
    import('@fastify/helmet'),
    import('@fastify/static'),
  ]);
  await app.register(helmet, {
    enableCSPNonces: true,
    contentSecurityPolicy: { useDefaults: false, directives: PAGE_POLICY },
    // An assistant may open sign-in and consent in a pop-up, which must keep its opener.
    crossOriginOpenerPolicy: false,
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
  await app.register(files, { root: builtFile('web'), serve: false, preCompressed: true, suppressWarning: true });

  app.get<{ Params: { '*': string } }>('/assets/*', { helmet: false }, (request, reply) =>
    reply.sendFile(request.params['*'], builtFile('web/assets'), { maxAge: '1y', immutable: true }),
  );
  app.get('/icon.svg', { helmet: false }, (_, reply) => reply.sendFile('icon.svg', { maxAge: '1d' }));

  app.setNotFoundHandler(async (request, reply) => {
    if (!['GET', 'HEAD'].includes(request.method) || !wantsPage(request)) {
      throw new LembraError('not_found', 'There is nothing at this address.');
    }
    const page = await readFile(builtFile('web/index.html'), 'utf8').catch((cause) => {
      throw new LembraError('unavailable', 'The web app is not built. Run `npm run build`.', { cause });
    });
    return reply.type('text/html; charset=utf-8').send(page.replaceAll('CSP_NONCE', reply.cspNonce.style));
  });
}
