import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Agent, buildConnector } from 'undici';
import { SECOND } from './clock.js';
import { LembraError } from './errors.js';

const CONNECT_MS = 15 * SECOND;
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** Whether an IP address belongs to the open internet. */
export function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4) return address.range() === 'unicast';
  // On an IPv6-only network every IPv4 site is reached through this prefix.
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

const refusal = (host: string) =>
  new LembraError(
    'blocked_address',
    `${host} is a private address. The operator can allow it in LEMBRA_ALLOW_PRIVATE_HOSTS.`,
  );

/** Checks the very addresses that the socket will use, so a name cannot change its answer in between. */
const publicLookup: LookupFunction = (host, options, done) =>
  lookup(host, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
    done(addresses.every(isPublicAddress) ? null : refusal(host), found, family);
  });

/** An agent that connects only to public addresses and to the hosts named. Every redirect passes through it. */
export function publicAgent(allowedHosts: string[]): Agent {
  const allowed = new Set(allowedHosts.map((host) => host.replace(/^\[|\]$/g, '')));
  const anywhere = buildConnector({ timeout: CONNECT_MS });
  const checked = buildConnector({ timeout: CONNECT_MS, lookup: publicLookup });
  return new Agent({
    connect(target, done) {
      const { hostname } = target;
      if (allowed.has(hostname)) return anywhere(target, done);
      // An IP literal is never looked up.
      if (isIP(hostname) && !isPublicAddress(hostname)) return done(refusal(hostname), null);
      checked(target, done);
    },
  });
}
