import type { Caller } from '../../access/caller.js';
import { appendMembers, ensureCollection } from '../../library/collections.js';
import { noteChange } from '../../library/outbox.js';
import { among, batches, transact } from '../../platform/database/database.js';
import type { Platform } from '../../platform/platform.js';
import { missingRecords } from './ids.js';
import type { Archive } from './open.js';
import { readMemories } from './read-memories.js';
import type { Archived } from './records.js';

/** From archived ids to the account's. */
export interface LibraryIds {
  memories: Map<string, string>;
  /** Only those that the account had under another id, such as the highlights of a PDF that it imported too. */
  items: Map<string, string>;
}

const likeness = ({ memory_id, type, revision, page, span_start, span_end, text }: Archived<'items'>) =>
  JSON.stringify([memory_id, type, revision, page, span_start, span_end, text]);

async function readItems(
  { db, clock }: Platform,
  { ownerId }: Caller,
  archive: Archive,
  ids: LibraryIds,
  shared: string[],
) {
  const had = db
    .selectFrom('items')
    .selectAll()
    .where('owner_id', '=', ownerId)
    .where(among(db, 'memory_id', shared));
  const known = new Map((await had.execute()).map((item) => [likeness(item), item.id]));
  const own = new Set(known.values());
  let added = 0;
  for await (const part of archive.read('items')) {
    const items = part.flatMap((archived) => {
      const item = { ...archived, owner_id: ownerId, memory_id: ids.memories.get(archived.memory_id) as string };
      const twin = !own.has(item.id) && known.get(likeness(item));
      if (twin) ids.items.set(item.id, twin);
      return twin ? [] : item;
    });
    for (const batch of batches(items, 500)) {
      const rows = await missingRecords(db, ownerId, 'item', batch);
      if (!rows.length) continue;
      await transact(db, async (tx) => {
        await tx.insertInto('items').values(rows).execute();
        for (const memoryId of new Set(rows.map((row) => row.memory_id)))
          await noteChange({ db: tx, clock }, { ownerId, memoryId });
      });
      added += rows.length;
    }
  }
  return added;
}

/** A collection joins the account's own of that name. */
async function readCollections(platform: Platform, owner: Caller, archive: Archive, { memories }: LibraryIds) {
  const ids = new Map<string, string>();
  for (const { id, name } of await archive.all('collections'))
    ids.set(id, (await ensureCollection(platform, owner, name)).id);
  for await (const part of archive.read('collection_members')) {
    const members = new Map<string, string[]>(part.map(({ collection_id }) => [collection_id, []]));
    for (const { collection_id, memory_id } of part)
      members.get(collection_id)?.push(memories.get(memory_id) as string);
    for (const [id, memoryIds] of members) await appendMembers(platform.db, ids.get(id) as string, memoryIds);
  }
}

export async function readLibrary(platform: Platform, owner: Caller, archive: Archive) {
  const { ids: memories, added } = await readMemories(platform, owner, archive);
  const ids: LibraryIds = { memories, items: new Map() };
  const shared = [...memories].flatMap(([archived, id]) => (added.has(archived) ? [] : id));
  const items = await readItems(platform, owner, archive, ids, shared);
  await readCollections(platform, owner, archive, ids);
  return { ids, memories: added.size, items };
}
