import { setTimeout as sleep } from 'node:timers/promises';
import { type Clock, SECOND } from './clock.js';
import type { Database } from './database/database.js';
import { randomId } from './ids.js';

/** How long a holder may be silent before another process takes over. */
export const LEASE_MS = 6 * SECOND;
export const RENEWAL_MS = 1.5 * SECOND;

export interface Place {
  db: Database;
  clock: Clock;
}

interface Lease {
  /** Aborts if another process took the lease over. */
  signal: AbortSignal;
  release(): Promise<void>;
}

/** Takes a named lease that is renewed until released, or gives nothing if a live process has it. */
export async function tryLease({ db, clock }: Place, name: string): Promise<Lease | undefined> {
  const holder = randomId();
  const term = () => ({ holder, expires_at: clock() + LEASE_MS });
  const taken = await db
    .insertInto('leases')
    .values({ name, ...term() })
    .onConflict((conflict) => conflict.column('name').doUpdateSet(term()).where('leases.expires_at', '<', clock()))
    .returning('name')
    .executeTakeFirst();
  if (!taken) return undefined;
  const lost = new AbortController();
  const renew = async () => {
    const mine = db.updateTable('leases').set(term()).where('name', '=', name).where('holder', '=', holder);
    if (!(await mine.executeTakeFirst()).numUpdatedRows) lost.abort();
  };
  // A renewal or release that fails needs no handling: the lease then runs out.
  const timer = setInterval(() => renew().catch(() => {}), RENEWAL_MS);
  return {
    signal: lost.signal,
    async release() {
      clearInterval(timer);
      const mine = db.deleteFrom('leases').where('name', '=', name).where('holder', '=', holder);
      await mine.execute().catch(() => {});
    },
  };
}

/** Runs `work` while no other call, in any process, holds the same name. Waits for its turn. */
export async function withLease<Result>(place: Place, name: string, work: (lost: AbortSignal) => Promise<Result>) {
  for (let pause = 5; ; pause = Math.min(pause * 2, 200)) {
    const lease = await tryLease(place, name);
    if (lease) return work(lease.signal).finally(lease.release);
    await sleep(pause);
  }
}

/** The live leases whose names start with `prefix`. */
export async function liveLeases({ db, clock }: Place, prefix: string) {
  const live = db.selectFrom('leases').select('name').where('expires_at', '>=', clock());
  return (await live.where('name', 'like', `${prefix}%`).execute()).map(({ name }) => name);
}
