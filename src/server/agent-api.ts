import type { FastifyInstance } from 'fastify';
import type { Services } from '../connectors/services.js';

/** The routes of the agent API that need no key. */
export async function agentRoutes(_app: FastifyInstance, _services: Services) {}
