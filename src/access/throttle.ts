import { LembraError } from '../platform/errors.js';
import type { AccessServices } from './access.js';
import { hashSecret } from './secrets.js';

/** At most so many in any stretch of so many milliseconds. */
export type Pace = readonly [count: number, windowMs: number];

/** Takes a place under each pace, shortest first. Gives 0, or the milliseconds until the first full one has room. */
export async function takeTurn({ limiter }: AccessServices, key: string, ...paces: Pace[]) {
  for (const [count, windowMs] of paces) {
    // Hashed, so that Redis holds nobody's address.
    const wait = await limiter.take(`auth:${hashSecret(key).slice(0, 32)}:${windowMs}`, count, windowMs);
    if (wait) return wait;
  }
  return 0;
}

export function tooOften(wait: number) {
  const retryAfterSeconds = Math.ceil(wait / 1000);
  return new LembraError('rate_limited', `Too many attempts. Try again in ${retryAfterSeconds} s.`, {
    retryAfterSeconds,
  });
}

export async function throttle(services: AccessServices, key: string, ...paces: Pace[]) {
  const wait = await takeTurn(services, key, ...paces);
  if (wait) throw tooOften(wait);
}
