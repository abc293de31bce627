import type { Caller } from '../access/caller.js';
import { MINUTE } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { fileKey } from '../platform/files/store.js';
import { OutgoingFile } from '../platform/files/transfer.js';
import type { Platform } from '../platform/platform.js';
import { uploadOf } from './imports.js';
import { requireOwned } from './memories.js';

/** A file is stored just before the row that names it, so a new one is not yet an orphan. */
const GRACE_MS = 10 * MINUTE;

export async function originalOf({ db, files }: Platform, owner: Caller, id: string, revision?: number) {
  const memory = await requireOwned(db, owner, id);
  const read = await db
    .selectFrom('revisions')
    .select(['file_hash as hash', 'file_name as name', 'media_type'])
    .where('memory_id', '=', id)
    .where('number', '=', revision ?? memory.revision)
    .executeTakeFirst();
  const file = read ?? (revision ? undefined : uploadOf(memory));
  if (!file) throw new LembraError('not_found', 'This memory has no stored file.');
  const key = fileKey(owner.ownerId, 'originals', file.hash);
  const mediaType = read?.media_type ?? 'application/octet-stream';
  return new OutgoingFile(file.name, mediaType, (range) => files.read(key, range), await files.size(key));
}

/** The keys of the files that an account's memories and imports need. */
export async function neededFiles(db: Database, ownerId: string) {
  const memories = db.selectFrom('memories').where('owner_id', '=', ownerId);
  const uploads = await memories.select('upload').execute();
  const revisions = await memories.innerJoin('revisions', 'memory_id', 'memories.id').select('file_hash').execute();
  const jobs = await db.selectFrom('jobs').select('payload').where('owner_id', '=', ownerId).execute();
  const originals = [...uploads.flatMap((row) => uploadOf(row)?.hash ?? []), ...revisions.map((row) => row.file_hash)];
  const pads: string[] = jobs.flatMap(({ payload }) => JSON.parse(payload).password?.pad ?? []);
  return new Set([
    ...originals.map((hash) => fileKey(ownerId, 'originals', hash)),
    ...pads.map((hash) => fileKey(ownerId, 'pads', hash)),
  ]);
}

export async function removeOrphanFiles({ db, files, clock }: Platform, ownerId: string) {
  const needed = await neededFiles(db, ownerId);
  for (const area of ['originals', 'pads']) {
    for await (const { key, modifiedAt } of files.list(`${ownerId}/${area}/`)) {
      if (!needed.has(key) && modifiedAt < clock() - GRACE_MS) await files.remove(key);
    }
  }
}
