import { once } from 'node:events';
import type { Redis } from 'ioredis';
import { SECOND } from './clock.js';
import { unavailable } from './errors.js';

export const reconnectDelay = (tries: number) => Math.min(tries * 50, SECOND);

/** A connection whose commands fail at once while Redis is away, rather than wait for it. */
export async function openRedis(url: string, keyPrefix: string): Promise<Redis> {
  const { Redis } = await import('ioredis');
  const redis = new Redis(url, {
    keyPrefix,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 2 * SECOND,
    connectTimeout: 2 * SECOND,
    retryStrategy: reconnectDelay,
  });
  // Each command reports its own failure, and /readyz the connection's.
  redis.on('error', () => {});
  await once(redis, 'ready', { signal: AbortSignal.timeout(3 * SECOND) }).catch(() => {});
  return redis;
}

export const redisFailed = (cause: unknown): never => {
  throw unavailable('Redis', cause);
};
