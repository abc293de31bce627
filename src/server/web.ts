import type { FastifyInstance } from 'fastify';
import type { Services } from '../connectors/services.js';

/** The web app. */
export async function webRoutes(_app: FastifyInstance, _services: Services) {}
