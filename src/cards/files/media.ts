import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Caller } from '../../access/caller.js';
import { among, batches, type Database } from '../../platform/database/database.js';
import { LembraError } from '../../platform/errors.js';
import { fileKey } from '../../platform/files/store.js';
import { OutgoingFile } from '../../platform/files/transfer.js';
import type { Platform } from '../../platform/platform.js';
import type { MediaFile } from './parcel.js';

const FILES_AT_ONCE = 8;

export const findMedia = (db: Database, ownerId: string, hashes: string[]): Promise<MediaFile[]> =>
  db
    .selectFrom('media')
    .select(['hash', 'name', 'media_type', 'size'])
    .where('owner_id', '=', ownerId)
    .where(among(db, 'hash', hashes))
    .execute();

export async function recordMedia(db: Database, owner_id: string, media: MediaFile[]) {
  for (const batch of batches(media, 200)) {
    await db
      .insertInto('media')
      .values(batch.map((file) => ({ ...file, owner_id })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** Moves a parcel's images and sound into the owner's store. */
export async function storeMedia({ db, files }: Platform, ownerId: string, folder: string, media: MediaFile[]) {
  // One that is already there is put again, so that it does not pass for long unused.
  await pLimit(FILES_AT_ONCE).map(media, ({ hash }) => files.put(fileKey(ownerId, 'media', hash), join(folder, hash)));
  await recordMedia(db, ownerId, media);
}

export async function openMedia({ db, files }: Platform, { ownerId }: Caller, hash: string) {
  const [file] = await findMedia(db, ownerId, [hash]);
  if (!file) throw new LembraError('not_found', 'No such image or sound.');
  const key = fileKey(ownerId, 'media', hash);
  return new OutgoingFile(file.name, file.media_type, (range) => files.read(key, range), file.size);
}
