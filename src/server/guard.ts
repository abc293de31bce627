import type { FastifyInstance } from 'fastify';
import type { Settings } from '../platform/settings.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For probes, which name the server by whatever address reaches it. */
    anyHost?: boolean;
    /** For routes that use no cookie, and that other sites' scripts are meant to call. */
    anyOrigin?: boolean;
  }
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** The origins that are this server: the public one, and this machine's own names for the port. */
const ownOrigins = ({ publicUrl, port }: Settings) => [
  publicUrl,
  ...LOOPBACK.map((host) => new URL(`http://${host}:${port}`).origin),
];

/** A foreign `Host` is DNS rebinding, and a foreign `Origin` is another site's script or form. */
export function guardHostAndOrigin(app: FastifyInstance, settings: Settings) {
  const hosts = new Set([new URL(settings.publicUrl).hostname, ...LOOPBACK]);
  const origins = new Set(ownOrigins(settings));
  app.addHook('onRequest', (request, reply, done) => {
    const { anyHost, anyOrigin } = request.routeOptions.config;
    const { host = '', origin } = request.headers;
    const refuse = (message: string) => void reply.code(403).send({ error: 'forbidden', message });
    if (!anyHost && !hosts.has(host.toLowerCase().replace(/:\d+$/, ''))) {
      return refuse('This server does not answer to that host name. Its operator sets the name in LEMBRA_PUBLIC_URL.');
    }
    if (!anyOrigin && origin !== undefined && !origins.has(origin))
      return refuse('Requests from other sites are refused.');
    done();
  });
}
