import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { listAccounts } from '../src/access/accounts.js';
import { forgetOldCalls } from '../src/access/audit.js';
import { forgetExpiredAuth } from '../src/access/oauth/expiry.js';
import { removeUnusedMedia } from '../src/cards/files/unused-media.js';
import { archiveLease, HOUSEKEEPING } from '../src/care/services.js';
import type { Services } from '../src/connectors/services.js';
import { purgeExpired } from '../src/library/bin.js';
import { removeOrphanFiles } from '../src/library/originals.js';
import { DAY, HOUR } from '../src/platform/clock.js';
import { readFact, writeFact } from '../src/platform/database/installation.js';
import { keepDailySnapshots } from '../src/platform/database/snapshots.js';
import { scratchFolder } from '../src/platform/files/save.js';
import { liveLeases, tryLease } from '../src/platform/leases.js';

/** What a process that was killed left half written. */
async function clearScratch({ settings, clock }: Services) {
  for (const name of await readdir(scratchFolder(settings)).catch(() => [])) {
    const path = join(scratchFolder(settings), name);
    const found = await stat(path).catch(() => undefined);
    if (found && found.mtimeMs < clock() - DAY) await rm(path, { recursive: true, force: true });
  }
}

async function removeOrphans(services: Services) {
  for (const { id } of await listAccounts(services.db)) {
    if ((await liveLeases(services, archiveLease(id))).length) continue;
    await removeOrphanFiles(services, id);
    await removeUnusedMedia(services, id);
  }
}

const CHORES = [keepDailySnapshots, forgetOldCalls, forgetExpiredAuth, purgeExpired, removeOrphans, clearScratch];

/** Does the chores if an hour has passed since any worker did. One that fails does not keep the others from their turn. */
export async function keepHouse(services: Services) {
  const { db, clock, log } = services;
  if (clock() - Number((await readFact(db, 'housekeeping')) ?? 0) < HOUR) return;
  const lease = await tryLease(services, HOUSEKEEPING);
  if (!lease) return;
  try {
    for (const chore of CHORES)
      await chore(services).catch((err) => log.error({ err, chore: chore.name }, 'a chore failed'));
    await writeFact(db, 'housekeeping', String(clock()));
  } finally {
    await lease.release();
  }
}
