import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { SECOND } from '../platform/clock.js';
import { randomId } from '../platform/ids.js';
import { redisFailed } from '../platform/redis.js';
import type { Grant } from './caller.js';

export interface GrantCache {
  find(secretHash: string, load: () => Promise<Grant | undefined>): Promise<Grant | undefined>;
  /** Call after a change to a grant has committed. Once this returns, no replica uses what it had. */
  changed(secretHash: string): Promise<void>;
}

/** Other processes change the embedded database unannounced, so every call reads it. */
export const noGrantCache: GrantCache = { find: (_, load) => load(), changed: async () => {} };

const STAMP_MS = 2 * SECOND;

/**
 * A replica keeps a grant only while Redis holds the stamp that it saw before reading the database. A change removes
 * the stamp, and so does a flush: a miss authorises nothing.
 */
export function redisGrantCache(redis: Redis): GrantCache {
  const kept = new LRUCache<string, { stamp: string; grant: Grant }>({ max: 10_000 });
  return {
    async find(secretHash, load) {
      const key = `grant:${secretHash}`;
      const held = await redis.get(key).catch(redisFailed);
      const known = kept.get(secretHash);
      if (known && known.stamp === held) return known.grant;
      const stamp = held ?? randomId();
      if (!held) await redis.set(key, stamp, 'PX', STAMP_MS, 'NX').catch(redisFailed);
      const grant = await load();
      if (grant) kept.set(secretHash, { stamp, grant });
      return grant;
    },
    async changed(secretHash) {
      // Replicas may still reach a Redis that this process cannot, so it outwaits the stamp instead.
      await redis.del(`grant:${secretHash}`).catch(() => sleep(STAMP_MS));
    },
  };
}
