import type { FastifyInstance } from 'fastify';
import type { Services } from '../../connectors/services.js';

/** Signing in, and the OAuth authorisation server. */
export async function authRoutes(_app: FastifyInstance, _services: Services) {}

/** The one-time link that claims the first account, while nobody has. */
export async function claimLink(_services: Services): Promise<string | undefined> {
  return undefined;
}
