import { sql } from 'kysely';
import type { Caller } from '../access/caller.js';
import type { Clock } from '../platform/clock.js';
import { among, batches, type Database, transact } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { fold } from '../platform/fold.js';
import { randomId } from '../platform/ids.js';
import { clip } from '../platform/text.js';
import { noSuchMemory } from './visibility.js';

export const MAX_COLLECTION_NAME = 200;

export interface Collection {
  id: string;
  name: string;
}

const named = (typed: string) => {
  const name = clip(typed.trim().normalize('NFC'), MAX_COLLECTION_NAME);
  return { name, name_folded: fold(name) };
};

/** A narrowed credential sees only the collections in its scope: another's name may say more than was shared. */
function visible(db: Database, { ownerId, scope: { only } }: Caller) {
  const owned = db.selectFrom('collections').where('collections.owner_id', '=', ownerId);
  const shared = only ? owned.where(among(db, 'collections.id', only.collections)) : owned;
  return shared.select(['collections.id', 'collections.name']);
}

const noSuchCollection = () =>
  new LembraError('not_found', 'No such collection. The list of memories names the collections of each.');

export async function requireCollection(db: Database, caller: Caller, by: { id: string } | { name: string }) {
  const [column, value] =
    'id' in by ? (['id', by.id] as const) : (['name_folded', named(by.name).name_folded] as const);
  return visible(db, caller).where(column, '=', value).executeTakeFirstOrThrow(noSuchCollection);
}

export function listCollections(db: Database, caller: Caller) {
  const size = sql<number>`(select count(*) from collection_members join memories on memories.id = memory_id
    where collection_id = collections.id and deleted_at is null and status <> 'forwarded')`;
  return visible(db, caller).select(size.as('memories')).orderBy('name_folded').execute();
}

export async function collectionsOf(db: Database, caller: Caller, memoryIds: string[]) {
  const rows = await visible(db, caller)
    .innerJoin('collection_members', 'collection_id', 'collections.id')
    .select('memory_id')
    .where(among(db, 'memory_id', memoryIds))
    .orderBy('name_folded')
    .execute();
  const found = new Map<string, Collection[]>(memoryIds.map((id) => [id, []]));
  for (const { memory_id, id, name } of rows) found.get(memory_id)?.push({ id, name });
  return found;
}

/** The collection of that name, whatever its case and accents; made if there is none. */
export async function ensureCollection({ db, clock }: { db: Database; clock: Clock }, owner: Caller, name: string) {
  await db
    .insertInto('collections')
    .values({ id: randomId(), owner_id: owner.ownerId, ...named(name), created_at: clock() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return requireCollection(db, owner, { name });
}

export function renameCollection(db: Database, owner: Caller, id: string, name: string): Promise<Collection> {
  return transact(db, async (tx) => {
    await requireCollection(tx, owner, { id });
    const twin = visible(tx, owner).where('name_folded', '=', named(name).name_folded).where('id', '<>', id);
    if (await twin.executeTakeFirst()) throw new LembraError('conflict', 'Another collection has that name.');
    await tx.updateTable('collections').set(named(name)).where('id', '=', id).execute();
    return { id, name: named(name).name };
  });
}

/** Its memories stay in the library. */
export async function deleteCollection(db: Database, owner: Caller, id: string) {
  await requireCollection(db, owner, { id });
  await db.deleteFrom('collections').where('id', '=', id).execute();
}

/** Appends in the order given. The caller has checked whose the collection and the memories are. */
export async function appendMembers(db: Database, collectionId: string, memoryIds: string[]) {
  const { last } = await db
    .selectFrom('collection_members')
    .select((eb) => eb.fn.max<number | null>('position').as('last'))
    .where('collection_id', '=', collectionId)
    .executeTakeFirstOrThrow();
  const rows = memoryIds.map((id, i) => ({
    collection_id: collectionId,
    memory_id: id,
    position: (last ?? 0) + 1 + i,
  }));
  for (const batch of batches(rows, 1000)) {
    await db
      .insertInto('collection_members')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export function changeMembers(
  db: Database,
  owner: Caller,
  id: string,
  { add = [], remove = [] }: { add?: string[]; remove?: string[] },
) {
  return transact(db, async (tx) => {
    await requireCollection(tx, owner, { id });
    const owned = tx.selectFrom('memories').select('id').where('owner_id', '=', owner.ownerId);
    if ((await owned.where(among(tx, 'id', add)).execute()).length < new Set(add).size) throw noSuchMemory();
    await appendMembers(tx, id, add);
    await tx
      .deleteFrom('collection_members')
      .where('collection_id', '=', id)
      .where(among(tx, 'memory_id', remove))
      .execute();
  });
}
