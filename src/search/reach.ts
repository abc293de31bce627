import type { Caller } from '../access/caller.js';
import { DATA_TYPES, type DataType } from '../access/scope.js';
import { readable, sees } from '../library/visibility.js';
import { among, type Database } from '../platform/database/database.js';
import type { SourceKind } from '../platform/database/tables/library.js';
import type { Filter } from './engines/contract.js';

/** What a caller asks to search within, beyond their scope. */
export interface Narrowing {
  memoryId?: string;
  collectionId?: string;
  types?: DataType[];
  sources?: SourceKind[];
}

async function memoriesWithin(db: Database, caller: Caller, { memoryId, collectionId, sources }: Narrowing) {
  const { only } = caller.scope;
  if (!collectionId && !sources && !only?.collections.length) {
    // A memory that is listed but not readable has no chunks, or its hits are dropped when they are loaded.
    if (!memoryId) return only?.memories;
    return !only || only.memories.includes(memoryId) ? [memoryId] : [];
  }
  let memories = db.selectFrom('memories').select('id').where(readable(db, caller));
  if (memoryId) memories = memories.where('id', '=', memoryId);
  if (sources) memories = memories.where(among(db, 'source', sources));
  if (collectionId) {
    const members = db.selectFrom('collection_members').select('memory_id');
    memories = memories.where('id', 'in', members.where('collection_id', '=', collectionId));
  }
  return (await memories.execute()).map(({ id }) => id);
}

/** The engine's filter for a caller's search, or nothing if there is nothing that they could find. */
export async function reachOf(db: Database, caller: Caller, narrowing: Narrowing): Promise<Filter | undefined> {
  const types = DATA_TYPES.filter((type) => sees(caller, type) && (narrowing.types?.includes(type) ?? true));
  const memoryIds = await memoriesWithin(db, caller, narrowing);
  if (!types.length || memoryIds?.length === 0) return undefined;
  return { ownerId: caller.ownerId, memoryIds, types: types.length < DATA_TYPES.length ? types : undefined };
}
