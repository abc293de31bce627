import { sql } from 'kysely';
import { DAY } from '../../platform/clock.js';
import { among, batches, type Database, snapshot } from '../../platform/database/database.js';
import { fileKey } from '../../platform/files/store.js';
import type { Platform } from '../../platform/platform.js';
import { workspacesOf } from '../workspaces.js';
import { linkedHashes, mediaLink } from './parcel.js';

/** An import stores its media before its cards, so a new file is not yet unused. */
const GRACE_MS = DAY;

const TEXTS = { cards: sql<string>`front_text || ' ' || back_text`, binned_cards: sql<string>`card` };

async function hashesInUse(db: Database, ownerId: string) {
  const used = new Set<string>();
  const workspaces = workspacesOf(db, ownerId).select('id');
  for (const table of ['cards', 'binned_cards'] as const) {
    const linking = db
      .selectFrom(table)
      .where('workspace_id', 'in', workspaces)
      .where(TEXTS[table], 'like', `%${mediaLink('')}%`);
    const ids = (await linking.select('id').execute()).map(({ id }) => id);
    for (const batch of batches(ids, 1000)) {
      const rows = await db
        .selectFrom(table)
        .select(TEXTS[table].as('text'))
        .where(among(db, 'id', batch))
        .execute();
      for (const hash of rows.flatMap(({ text }) => linkedHashes(text))) used.add(hash);
    }
  }
  return used;
}

/** Removes the images and sound to which no card of an account links, in the bin or out of it. */
export async function removeUnusedMedia({ db, files, clock }: Platform, ownerId: string) {
  if (!(await db.selectFrom('media').select('hash').where('owner_id', '=', ownerId).limit(1).executeTakeFirst()))
    return;
  // At one moment, or a card on its way out of the bin could be missed in both tables.
  const used = await snapshot(db, (tx) => hashesInUse(tx, ownerId));
  const folder = fileKey(ownerId, 'media', '');
  for await (const { key, modifiedAt } of files.list(folder)) {
    const hash = key.slice(folder.length);
    if (used.has(hash) || modifiedAt > clock() - GRACE_MS) continue;
    await db.deleteFrom('media').where('owner_id', '=', ownerId).where('hash', '=', hash).execute();
    await files.remove(key);
  }
}
