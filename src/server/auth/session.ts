import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { actAsOwner, type Caller } from '../../access/caller.js';
import { findSession, type Visitor } from '../../access/sessions.js';
import type { Services } from '../../connectors/services.js';

/** One subscriber has a whole /64 of IPv6 addresses, so limits count those together. */
export function networkOf({ ip }: FastifyRequest) {
  const address = ipaddr.isValid(ip) ? ipaddr.process(ip) : ip;
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : String(address);
}

/**
 * The cookie counts only when our own pages send it. `SameSite` lets a sibling host name or another port through,
 * and the guard on `Origin` sees nothing of a GET.
 */
function ownCookie({ headers: { cookie = '', 'sec-fetch-site': site } }: FastifyRequest) {
  return site === 'cross-site' || site === 'same-site' ? '' : cookie;
}

export const visitorOf = (request: FastifyRequest): Visitor => ({
  cookie: ownCookie(request),
  network: networkOf(request),
});

/** The owner whose session cookie the request carries. */
export async function sessionCaller(services: Services, request: FastifyRequest): Promise<Caller | undefined> {
  const session = await findSession(services, ownCookie(request));
  return session && actAsOwner(session.userId);
}
