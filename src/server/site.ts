import { readFile } from 'node:fs/promises';
import helmet from '@fastify/helmet';
import files from '@fastify/static';
import Fastify from 'fastify';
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

/** The web app's files, and its one page at every other path. It listens nowhere: requests are routed to it. */
export async function buildSite() {
  const site = Fastify();
  await site.register(helmet, {
    enableCSPNonces: true,
    contentSecurityPolicy: { useDefaults: false, directives: PAGE_POLICY },
    // An assistant may open sign-in and consent in a pop-up, which must keep its opener.
    crossOriginOpenerPolicy: false,
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
  await site.register(files, { root: builtFile('web'), serve: false, preCompressed: true, suppressWarning: true });

  site.get<{ Params: { '*': string } }>('/assets/*', { helmet: false }, (request, reply) =>
    reply.sendFile(request.params['*'], builtFile('web/assets'), { maxAge: '1y', immutable: true }),
  );
  site.get('/icon.svg', { helmet: false }, (_, reply) => reply.sendFile('icon.svg', { maxAge: '1d' }));
  site.get('/*', async (_, reply) => {
    const page = await readFile(builtFile('web/index.html'), 'utf8').catch(() => undefined);
    if (!page) return reply.code(503).send('The web app is not built. Run `npm run build`.');
    return reply.type('text/html; charset=utf-8').send(page.replaceAll('CSP_NONCE', reply.cspNonce.style));
  });
  const noFile = { error: 'not_found', message: 'There is no such file.' };
  site.setNotFoundHandler((_, reply) => reply.code(404).send(noFile));
  site.setErrorHandler((_, __, reply) => reply.code(404).send(noFile));
  await site.ready();
  return site.routing;
}
