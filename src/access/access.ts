import type { Platform } from '../platform/platform.js';
import { AuditLog } from './audit.js';
import { type GrantCache, noGrantCache, redisGrantCache } from './grant-cache.js';
import { type Limiter, localLimiter, redisLimiter } from './limiter.js';

export type AccessServices = Platform & { limiter: Limiter; grantCache: GrantCache; audit: AuditLog };

export function withAccess(platform: Platform): AccessServices {
  const { redis, clock } = platform;
  const audit = new AuditLog(platform);
  return {
    ...platform,
    audit,
    limiter: redis ? redisLimiter(redis, clock) : localLimiter(clock),
    grantCache: redis ? redisGrantCache(redis) : noGrantCache,
    close: () => audit.flush().then(platform.close),
  };
}
