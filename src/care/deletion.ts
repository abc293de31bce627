import type { Account } from '../access/accounts.js';
import { lockLibrary } from '../library/imports.js';
import { HOUR } from '../platform/clock.js';
import { type Database, transact } from '../platform/database/database.js';
import { writeFact } from '../platform/database/installation.js';
import { asLembraError } from '../platform/errors.js';
import { liveLeases } from '../platform/leases.js';
import { forgetOwner } from '../search/indexing.js';
import { type CareServices, HOUSEKEEPING } from './services.js';

/**
 * A deleted account leaves a mark with its id and the time. It outlives a crash or a part that is away, and any
 * upload or audit row that was under way, so workers sweep until it is older than the longest request.
 */
const MARK = 'deleted account ';
const SWEPT_FOR = HOUR;

async function marks(db: Database) {
  const rows = await db.selectFrom('installation').selectAll().where('name', 'like', `${MARK}%`).execute();
  return rows.map(({ name, value }) => ({ name, ownerId: name.slice(MARK.length), at: Number(value) }));
}

/** Removes what no foreign key reaches. False if the files had to be left, since a backup may be reading them. */
async function sweep(services: CareServices, ownerId: string) {
  const { db, files } = services;
  for (const table of ['jobs', 'audit'] as const) await db.deleteFrom(table).where('owner_id', '=', ownerId).execute();
  const free = !(await liveLeases(services, HOUSEKEEPING)).length;
  if (free) for await (const { key } of files.list(`${ownerId}/`)) await files.remove(key);
  await forgetOwner(services, ownerId);
  return free;
}

/** The records go in one transaction, and every credential with them. `finished` is false if a worker must do the rest. */
export async function deleteAccount(services: CareServices, { id, email }: Account) {
  const { db, clock, grantCache, audit, log } = services;
  const grants = await transact(db, async (tx) => {
    await lockLibrary(tx, id);
    await tx.deleteFrom('jobs').where('owner_id', '=', id).execute();
    for (const table of ['account_links', 'code_challenges'] as const) {
      await tx.deleteFrom(table).where('email', '=', email).execute();
    }
    const held = await tx.deleteFrom('grants').where('owner_id', '=', id).returning('secret_hash').execute();
    await tx.deleteFrom('user').where('id', '=', id).execute();
    await writeFact(tx, MARK + id, String(clock()));
    return held;
  });
  await Promise.all(grants.map(({ secret_hash }) => secret_hash && grantCache.changed(secret_hash)));
  await audit.flush();
  const finished = await sweep(services, id).catch((err) => {
    if (asLembraError(err).code !== 'unavailable') throw err;
    log.warn({ err }, 'a worker will finish a deletion');
    return false;
  });
  return { finished };
}

export async function finishDeletions(services: CareServices) {
  const { db, clock } = services;
  for (const { name, ownerId, at } of await marks(db)) {
    const late = at < clock() - SWEPT_FOR;
    if ((await sweep(services, ownerId)) && late)
      await db.deleteFrom('installation').where('name', '=', name).execute();
  }
}

/** Deleted accounts that still have files, or entries in the index. */
export async function unfinishedDeletions({ db, files }: CareServices) {
  const unfinished = new Set<string>();
  for (const { ownerId } of await marks(db)) {
    const parts = db.selectFrom('index_parts').select('id').where('owner_id', '=', ownerId);
    if (await parts.limit(1).executeTakeFirst()) unfinished.add(ownerId);
    for await (const _ of files.list(`${ownerId}/`)) unfinished.add(ownerId);
  }
  return [...unfinished];
}
