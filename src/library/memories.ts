import { type Selectable, sql } from 'kysely';
import type { Caller } from '../access/caller.js';
import type { Clock } from '../platform/clock.js';
import { among, type Database, type Tables, transact } from '../platform/database/database.js';
import type { SourceKind, Status } from '../platform/database/tables/library.js';
import { LembraError } from '../platform/errors.js';
import { fold } from '../platform/fold.js';
import { clip } from '../platform/text.js';
import { type Collection, collectionsOf } from './collections.js';
import { after, pageOf } from './cursor.js';
import { noteChange } from './outbox.js';
import { noSuchMemory, readable } from './visibility.js';

export const MAX_TITLE = 300;

export type MemoryRow = Selectable<Tables['memories']>;
export type Memory = MemoryRow & { collections: Collection[] };

export function titleColumns(typed: string) {
  const title = clip(
    typed
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .toWellFormed()
      .normalize('NFC'),
    MAX_TITLE,
  );
  return { title, title_folded: fold(title) };
}

/** An owner's memories in any state. Whoever may edit a library sees all of it. */
export function owned(db: Database, owner: Caller) {
  if (owner.library !== 'write') throw new LembraError('forbidden', 'This credential cannot edit the library.');
  return db.selectFrom('memories').where('memories.owner_id', '=', owner.ownerId);
}

export const requireOwned = (db: Database, owner: Caller, id: string): Promise<MemoryRow> =>
  owned(db, owner).selectAll().where('id', '=', id).executeTakeFirstOrThrow(noSuchMemory);

async function withCollections(db: Database, caller: Caller, rows: MemoryRow[]): Promise<Memory[]> {
  const collections = await collectionsOf(
    db,
    caller,
    rows.map(({ id }) => id),
  );
  return rows.map((row) => ({ ...row, collections: collections.get(row.id) ?? [] }));
}

export async function getMemory(db: Database, owner: Caller, id: string) {
  const [memory] = await withCollections(db, owner, [await requireOwned(db, owner, id)]);
  return memory as Memory;
}

interface MemoryFilter {
  /** `readable` is what assistants see. `library` adds imports that are under way or failed. */
  view: 'readable' | 'library' | 'bin';
  /** Words of the title. */
  query?: string;
  ids?: string[];
  collectionId?: string;
  source?: SourceKind;
  statuses?: Status[];
  /** `collection` is the order in which the collection's memories were added, as in a playlist. */
  order?: 'newest' | 'collection';
  cursor?: string;
  limit: number;
}

function matching(db: Database, caller: Caller, { view, query, ids, collectionId, source, statuses }: MemoryFilter) {
  let found =
    view === 'readable'
      ? db.selectFrom('memories').where(readable(db, caller))
      : owned(db, caller).where('deleted_at', view === 'bin' ? 'is not' : 'is', null);
  if (!ids) found = found.where('status', '<>', 'forwarded');
  for (const word of fold(query ?? '').match(/\S+/g) ?? []) {
    found = found.where(sql<boolean>`title_folded like ${`%${word.replace(/[!%_]/g, '!$&')}%`} escape '!'`);
  }
  if (ids) found = found.where(among(db, 'memories.id', ids));
  if (source) found = found.where('source', '=', source);
  if (statuses) found = found.where(among(db, 'status', statuses));
  if (!collectionId) return found;
  const members = db.selectFrom('collection_members').select('memory_id').where('collection_id', '=', collectionId);
  return found.where('memories.id', 'in', members);
}

export async function listMemories(db: Database, caller: Caller, filter: MemoryFilter) {
  const { order, collectionId, cursor, limit } = filter;
  const found = matching(db, caller, filter);
  let listed = found.selectAll('memories').limit(limit + 1);
  if (order === 'collection' && collectionId) {
    const place = (id: unknown) =>
      sql<number>`(select position from collection_members where collection_id = ${collectionId} and memory_id = ${id})`;
    if (cursor) listed = listed.where(place(sql.ref('memories.id')), '>', place(cursor.split('-')[1] ?? ''));
    listed = listed.orderBy(place(sql.ref('memories.id')));
  } else {
    if (cursor) listed = listed.where(after('memories', cursor));
    listed = listed.orderBy('created_at', 'desc').orderBy('id', 'desc');
  }
  const { rows, nextCursor } = pageOf(await listed.execute(), limit);
  const { total } = await found.select((eb) => eb.fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  return { memories: await withCollections(db, caller, rows), total, nextCursor };
}

export function editMemory(
  { db, clock }: { db: Database; clock: Clock },
  owner: Caller,
  id: string,
  { title, firstPrintedPage }: { title?: string; firstPrintedPage?: number | null },
) {
  return transact(db, async (tx) => {
    await requireOwned(tx, owner, id);
    const row = tx.updateTable('memories').where('id', '=', id);
    if (firstPrintedPage !== undefined) await row.set({ first_printed_page: firstPrintedPage }).execute();
    if (title === undefined) return;
    await row.set({ ...titleColumns(title), titled: 1 }).execute();
    await noteChange({ db: tx, clock }, { ownerId: owner.ownerId, memoryId: id });
  });
}
