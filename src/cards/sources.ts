import { type Expression, type SqlBool, sql } from 'kysely';
import type { Caller } from '../access/caller.js';
import { readAddress } from '../library/passages.js';
import { readable, sees } from '../library/visibility.js';
import { among, type Database } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import type { Card, Source } from './card.js';

export type Library = Pick<Platform, 'db' | 'clock' | 'settings'>;

/** Holds for a row of `cards` whose source the caller can read now. */
export function citable(db: Database, caller: Caller): Expression<SqlBool> {
  if (!caller.scope.types.length) return sql`1 = 0`;
  const isShared = sql`exists (select 1 from memories where memories.id = cards.source_memory_id and ${readable(db, caller)})`;
  const isSharedItem = sql`exists (select 1 from items where items.id = cards.source_ref
    and ${among(db, 'items.type', caller.scope.types)})`;
  return sql`cards.source_ref is not null and ${isShared}
    and case when cards.source_revision is null then ${isSharedItem} else ${sql.lit(sees(caller, 'content'))} end`;
}

/**
 * Holds for a row of `cards` that cites a memory, and has its owner. A card outlives its source, whose id an archive
 * may then bring to another account.
 */
export const cites = (memoryId: string) =>
  sql<boolean>`cards.source_memory_id = ${memoryId} and (select owner_id from workspaces where id = cards.workspace_id)
    = (select owner_id from memories where id = ${memoryId})`;

/** The passage that a card cites, unless it is gone or outside the caller's scope. */
export const citedPassage = async (library: Library, caller: Caller, { source }: Card) =>
  source ? readAddress(library, caller, source.ref) : undefined;

/** A passage outside the scope is refused in the same words as one that does not exist. */
async function findSource(library: Library, caller: Caller, ref: string): Promise<Source> {
  const found = await readAddress(library, caller, ref);
  if (!found) {
    const advice = 'Copy a trecho_id whole from a search result, or leave it NULL.';
    throw new LembraError(
      'invalid_argument',
      `The source_ref names no passage that this credential can read. ${advice}`,
    );
  }
  return { ref: found.id, memoryId: found.memoryId, revision: found.itemId ? null : found.revision, page: found.page };
}

/** For the writes of one call: each address is read once, and a null or an absent one passes through. */
export function sourceFinder(library: Library, caller: Caller) {
  const known = new Map<string, Source>();
  return async (ref?: string | null) => {
    if (typeof ref !== 'string') return ref;
    const source = known.get(ref) ?? (await findSource(library, caller, ref));
    known.set(ref, source);
    return source;
  };
}
