import type { FastifyRequest } from 'fastify';
import type { Caller } from '../../access/caller.js';
import type { Services } from '../../connectors/services.js';

/** The owner whose session cookie the request carries. */
export async function sessionCaller(_services: Services, _request: FastifyRequest): Promise<Caller | undefined> {
  return undefined;
}
