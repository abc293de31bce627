import type { Lane } from '../database/tables/platform.js';
import { randomId } from '../ids.js';
import { liveLeases, type Place, tryLease } from '../leases.js';

/** Tells other processes that this one works on these lanes, until the lease is released or it dies. */
export const announceWorker = (place: Place, lanes: readonly Lane[]) =>
  tryLease(place, ['worker', ...lanes, randomId()].join(':'));

/** Counts the live processes that work on a lane. */
export async function workerCounter(place: Place) {
  const names = await liveLeases(place, 'worker:');
  return (lane: Lane) => names.filter((name) => name.split(':').includes(lane)).length;
}
