import { type Expression, type SqlBool, sql } from 'kysely';
import type { Caller } from '../access/caller.js';
import type { DataType } from '../access/scope.js';
import { among, type Database } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';

/** Holds for a row of `memories` that the caller's scope covers, in whatever state. */
function covered(db: Database, { scope: { only } }: Caller): Expression<SqlBool> {
  if (!only) return sql`1 = 1`;
  const members = db.selectFrom('collection_members').select('memory_id');
  const collected = members.where(among(db, 'collection_id', only.collections));
  return sql`(${among(db, 'memories.id', only.memories)} or memories.id in ${collected})`;
}

/** Holds for a row of `memories` that the caller can read now. Every read of a library goes through it. */
export function readable(db: Database, caller: Caller): Expression<SqlBool> {
  return sql`(memories.owner_id = ${caller.ownerId} and memories.deleted_at is null and memories.revision > 0
    and ${covered(db, caller)})`;
}

export const noSuchMemory = () =>
  new LembraError('not_found', 'No such memory. Use an id from a search or from the list of memories.');

/** A readable memory. Another owner's looks like one that does not exist. */
export async function requireMemory(db: Database, caller: Caller, id: string) {
  const memory = await db
    .selectFrom('memories')
    .selectAll()
    .select(sql<SqlBool>`${covered(db, caller)}`.as('covered'))
    .where('id', '=', id)
    .where('owner_id', '=', caller.ownerId)
    .where('deleted_at', 'is', null)
    .where('revision', '>', 0)
    .executeTakeFirst();
  if (!memory) throw noSuchMemory();
  if (memory.covered) return memory;
  throw new LembraError(
    'scope_memory',
    'This memory is not shared with this connection. Its owner can widen the scope.',
  );
}

export const sees = (caller: Caller, type: DataType) => caller.scope.types.includes(type);

export function requireType(caller: Caller, type: DataType) {
  if (sees(caller, type)) return;
  const message = `Data of the type "${type}" is not shared with this connection. Its owner can widen the scope.`;
  throw new LembraError('scope_data_type', message);
}
