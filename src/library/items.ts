import type { Caller } from '../access/caller.js';
import { iso } from '../platform/clock.js';
import { among, type Database, transact } from '../platform/database/database.js';
import type { ItemType } from '../platform/database/tables/library.js';
import { LembraError } from '../platform/errors.js';
import { randomId } from '../platform/ids.js';
import type { Platform } from '../platform/platform.js';
import { CITED_MEMORY, CITED_PAGE, type Citation, type CitedPage, cite } from './citation.js';
import { after, pageOf } from './cursor.js';
import { noteChange } from './outbox.js';
import { requirePage } from './pages.js';
import { readable, requireMemory, sees } from './visibility.js';
import type { Span } from './window.js';

export const MAX_ITEM_TEXT = 20_000;

export interface Item {
  id: string;
  memoryId: string;
  title: string;
  type: ItemType;
  text: string;
  /** The passage that it marks. Absent for a caller who may not read the source's text. */
  highlight?: string;
  revision: number | null;
  page: number | null;
  span: Span | null;
  done: boolean;
  createdAt: string;
  citation: Citation;
}

interface ItemFilter {
  id?: string;
  memoryId?: string;
  type?: ItemType;
  at?: { revision: number; page: number };
  done?: boolean;
  cursor?: string;
  limit: number;
}

export const spanOf = ({ span_start: start, span_end: end }: Record<'span_start' | 'span_end', number | null>) =>
  start === null || end === null ? undefined : { start, end };

/** The items that the caller may read, each joined to its memory and to its page, if it has one. */
export const visibleItems = (db: Database, caller: Caller) =>
  db
    .selectFrom('items')
    .innerJoin('memories', 'memories.id', 'items.memory_id')
    .leftJoin('pages', (join) =>
      join
        .onRef('pages.memory_id', '=', 'items.memory_id')
        .onRef('pages.revision', '=', 'items.revision')
        .onRef('pages.number', '=', 'items.page'),
    )
    .where(readable(db, caller))
    .where(among(db, 'items.type', caller.scope.types));

/** Newest first, and only what the caller's scope allows. */
export async function listItems(
  { db, settings }: Pick<Platform, 'db' | 'settings'>,
  caller: Caller,
  filter: ItemFilter,
) {
  const { id, memoryId, type, at, done, cursor, limit } = filter;
  let found = visibleItems(db, caller)
    .select([...CITED_MEMORY, ...CITED_PAGE, 'items.id', 'items.memory_id', 'items.type', 'items.text as written'])
    .select(['items.revision', 'items.page', 'span_start', 'span_end', 'done_at', 'items.created_at'])
    .where('items.owner_id', '=', caller.ownerId);
  if (id) found = found.where('items.id', '=', id);
  if (memoryId) found = found.where('items.memory_id', '=', memoryId);
  if (type) found = found.where('items.type', '=', type);
  if (at) found = found.where('items.revision', '=', at.revision).where('items.page', '=', at.page);
  if (done !== undefined) found = found.where('done_at', done ? 'is not' : 'is', null);
  if (cursor) found = found.where(after('items', cursor));
  const newest = found.orderBy('items.created_at', 'desc').orderBy('items.id', 'desc');
  const { rows, nextCursor } = pageOf(await newest.limit(limit + 1).execute(), limit);
  const quotes = sees(caller, 'content');
  const items = rows.map((row): Item => {
    const page = row.number === null ? undefined : (row as CitedPage);
    const span = spanOf(row);
    return {
      id: row.id,
      memoryId: row.memory_id,
      title: row.title,
      type: row.type,
      text: row.written,
      highlight: quotes && span ? page?.text.slice(span.start, span.end) : undefined,
      revision: row.revision,
      page: row.page,
      span: span ?? null,
      done: row.done_at !== null,
      createdAt: iso(row.created_at),
      citation: cite(settings.publicUrl, row, { id: row.id, page, span, quotes }),
    };
  });
  return { items, nextCursor };
}

export async function requireItem(platform: Pick<Platform, 'db' | 'settings'>, caller: Caller, id: string) {
  const [item] = id ? (await listItems(platform, caller, { id, limit: 1 })).items : [];
  if (item) return item;
  throw new LembraError('not_found', 'No such item. Use an id from a search or from the list of items.');
}

interface NewItem {
  memoryId: string;
  type: ItemType;
  text: string;
  page?: number;
  revision?: number;
  span?: Span;
}

const blank = () => new LembraError('invalid_argument', 'An item needs a text, or a passage to mark.');

export function addItem(platform: Platform, owner: Caller, { memoryId, type, text, page, revision, span }: NewItem) {
  const { clock } = platform;
  return transact(platform.db, async (db) => {
    const memory = await requireMemory(db, owner, memoryId);
    const length = page === undefined ? 0 : (await requirePage(db, memory, page, revision)).text.length;
    if (span && !(span.start < span.end && span.end <= length)) {
      throw new LembraError('invalid_argument', 'The passage must lie within the text of the page given.');
    }
    if (!text && !span) throw blank();
    const id = randomId();
    const place = {
      page,
      revision: page && (revision ?? memory.revision),
      span_start: span?.start,
      span_end: span?.end,
    };
    await db
      .insertInto('items')
      .values({ id, owner_id: owner.ownerId, memory_id: memoryId, type, text, ...place, created_at: clock() })
      .execute();
    await noteChange({ db, clock }, { ownerId: owner.ownerId, memoryId, itemId: id });
    return requireItem({ ...platform, db }, owner, id);
  });
}

/** Applies a change, or with null deletes the item. Gives the item as it was. */
export function changeItem(
  platform: Platform,
  owner: Caller,
  id: string,
  change: { type?: ItemType; text?: string; done?: boolean } | null,
) {
  const { clock } = platform;
  return transact(platform.db, async (db) => {
    const item = await requireItem({ ...platform, db }, owner, id);
    if (change) {
      const { type = item.type, text = item.text, done = item.done } = change;
      if (!text && !item.span) throw blank();
      await db
        .updateTable('items')
        .set({ type, text, done_at: done ? clock() : null })
        .where('id', '=', id)
        .execute();
    } else await db.deleteFrom('items').where('id', '=', id).execute();
    await noteChange({ db, clock }, { ownerId: owner.ownerId, memoryId: item.memoryId, itemId: id });
    return item;
  });
}
