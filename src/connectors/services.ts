import { type AccessServices, withAccess } from '../access/access.js';
import type { Clock } from '../platform/clock.js';
import { asLembraError } from '../platform/errors.js';
import { openPlatform } from '../platform/platform.js';
import type { Settings } from '../platform/settings.js';
import { openEngine, type SearchServices } from '../search/engine.js';
import { syncIndex } from '../search/indexing.js';

/** Every part of one installation, on either profile. */
export type Services = AccessServices & SearchServices;

export async function openServices(settings: Settings, clock?: Clock): Promise<Services> {
  const platform = await openPlatform(settings, clock);
  return { ...withAccess(platform), engine: await openEngine(platform) };
}

/** Makes a committed change searchable now. If the engine is away the change stands, and the outbox brings it later. */
export async function settleIndex(services: Services, memoryId: string) {
  await syncIndex(services, memoryId).catch((err) => {
    if (asLembraError(err).code !== 'unavailable') throw err;
    services.log.warn({ err }, 'the index will catch up later');
  });
}
