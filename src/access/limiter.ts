import type { Redis } from 'ioredis';
import { type Clock, MINUTE } from '../platform/clock.js';
import { randomId } from '../platform/ids.js';
import { redisFailed } from '../platform/redis.js';

/** A sliding log: never more than `limit` in any `windowMs`. A refused call takes no place. */
export interface Limiter {
  /** Takes a place and gives 0, or gives the milliseconds until one is free. */
  take(key: string, limit: number, windowMs: number): Promise<number>;
}

export function localLimiter(clock: Clock): Limiter {
  const logs = new Map<string, { ends: number[]; first: number }>();
  let sweptAt = clock();
  return {
    async take(key, limit, windowMs) {
      const now = clock();
      if (now - sweptAt > MINUTE) {
        for (const [idle, { ends }] of logs) if ((ends.at(-1) ?? 0) <= now) logs.delete(idle);
        sweptAt = now;
      }
      const log = logs.get(key) ?? { ends: [], first: 0 };
      logs.set(key, log);
      while ((log.ends[log.first] ?? Number.POSITIVE_INFINITY) <= now) log.first++;
      if (log.first > log.ends.length / 2) Object.assign(log, { ends: log.ends.slice(log.first), first: 0 });
      if (log.ends.length - log.first >= limit) return (log.ends[log.first] ?? now) - now;
      log.ends.push(now + windowMs);
      return 0;
    },
  };
}

const TAKE = `
  local now, limit, window = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
  redis.call('zremrangebyscore', KEYS[1], '-inf', now)
  if redis.call('zcard', KEYS[1]) >= limit then
    return tonumber(redis.call('zrange', KEYS[1], 0, 0, 'withscores')[2]) - now
  end
  redis.call('zadd', KEYS[1], now + window, ARGV[4])
  redis.call('pexpire', KEYS[1], window)
  return 0`;

export function redisLimiter(redis: Redis, clock: Clock): Limiter {
  redis.defineCommand('takePlace', { numberOfKeys: 1, lua: TAKE });
  const scripted = redis as Redis & { takePlace(...args: (string | number)[]): Promise<number> };
  return {
    take: (key, limit, windowMs) =>
      scripted.takePlace(`limit:${key}`, clock(), limit, windowMs, randomId()).catch(redisFailed),
  };
}
