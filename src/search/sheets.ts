import { sql } from 'kysely';
import type { Caller } from '../access/caller.js';
import type { DataType } from '../access/scope.js';
import { formatPassage } from '../library/address.js';
import { CITED_MEMORY, CITED_PAGE, type CitedMemory, type CitedPage, cite } from '../library/citation.js';
import { spanOf, visibleItems } from '../library/items.js';
import { readable, sees } from '../library/visibility.js';
import { among, type Database, isSqlite } from '../platform/database/database.js';
import { boundary } from './analysis/sentences.js';
import type { Span } from './analysis/tokens.js';

/** Of a longer page, only the stretches around its candidates are read. */
const WHOLE_PAGE = 8000;
const MARGIN = 2000;

/** A page or an item, and the offsets of its candidates, best first. */
export interface Wanted {
  memoryId: string;
  itemId?: string;
  page: number;
  starts: number[];
}

/** A stretch of a page's or an item's text that the caller may read. */
export interface Sheet extends Span {
  text: string;
  type: DataType;
  memory: CitedMemory & { id: string; revision: number };
  /** For an item, the page that it was written on. */
  page?: CitedPage;
  item?: { id: string; span?: Span };
}

const MEMORY_COLUMNS = [...CITED_MEMORY, 'memories.id', 'memories.revision'] as const;
const PAGE_COLUMNS = sql.raw([...MEMORY_COLUMNS, ...CITED_PAGE].join(', '));

function stretches(text: string, starts: number[]): Span[] {
  if (text.length <= WHOLE_PAGE) return [{ start: 0, end: text.length }];
  const spans: Span[] = [];
  for (const at of starts.map((start) => Math.min(start, text.length)).sort((a, b) => a - b)) {
    const [from, to] = [Math.max(0, at - MARGIN), Math.min(text.length, at + MARGIN)];
    const span = { start: boundary(text, from, at), end: boundary(text, to, at) };
    const open = spans.at(-1);
    if (open && span.start <= open.end) open.end = span.end;
    else spans.push(span);
  }
  return spans;
}

async function loadPages(db: Database, caller: Caller, wanted: Wanted[]) {
  if (!wanted.length || !sees(caller, 'content')) return [];
  const list = JSON.stringify(wanted.map(({ memoryId, page }) => [memoryId, page]));
  const page = sql`memories.id = wanted.value ->> 0 and ${readable(db, caller)} and pages.memory_id = memories.id
    and pages.revision = memories.revision and pages.number = cast(wanted.value ->> 1 as integer)`;
  // Each is the way to have its database look every page up by key, rather than read all of the owner's memories.
  const lookups = isSqlite(db)
    ? sql`select ${PAGE_COLUMNS} from json_each(${list}) as wanted cross join memories cross join pages where ${page}`
    : sql`select found.* from jsonb_array_elements(${list}::jsonb) as wanted,
        lateral (select ${PAGE_COLUMNS} from memories, pages where ${page} limit 1) as found`;
  const { rows } = await lookups.$castTo<Sheet['memory'] & CitedPage>().execute(db);
  return rows;
}

async function loadItems(db: Database, caller: Caller, wanted: Wanted[]) {
  if (!wanted.length) return [];
  return visibleItems(db, caller)
    .select([...MEMORY_COLUMNS, ...CITED_PAGE])
    .select(['items.id as item_id', 'items.type', 'items.text as written', 'span_start', 'span_end'])
    .where(
      among(
        db,
        'items.id',
        wanted.flatMap(({ itemId }) => itemId ?? []),
      ),
    )
    .execute();
}

function itemSheet(row: Awaited<ReturnType<typeof loadItems>>[number]) {
  const { item_id, type, written, number, text } = row;
  const page = number === null || text === null ? undefined : { ...row, number, text };
  return { text: written, type, memory: row, page, item: { id: item_id, span: spanOf(row) } };
}

/** Loads from the database under the caller's scope, in the order asked: what the index alone still has is dropped. */
export async function loadSheets(db: Database, caller: Caller, wanted: Wanted[]): Promise<Sheet[]> {
  const [pages, items] = await Promise.all([
    loadPages(
      db,
      caller,
      wanted.filter(({ itemId }) => !itemId),
    ),
    loadItems(
      db,
      caller,
      wanted.filter(({ itemId }) => itemId),
    ),
  ]);
  return wanted.flatMap(({ memoryId, itemId, page, starts }) => {
    const item = itemId && items.find(({ item_id }) => item_id === itemId);
    const row = pages.find(({ id, number }) => number === page && id === memoryId);
    const whole = item ? itemSheet(item) : row && { text: row.text, type: 'content' as const, memory: row, page: row };
    return whole ? stretches(whole.text, starts).map((span) => ({ ...whole, ...span })) : [];
  });
}

/** The address and the citation of a run of a sheet. */
export function locate(publicUrl: string, caller: Caller, { memory, page, item }: Sheet, span: Span) {
  const { id: memoryId, revision } = memory;
  const id = item?.id ?? formatPassage({ memoryId, revision, page: page?.number ?? 0, ...span });
  const spot = { id, page, span: item ? item.span : span, quotes: sees(caller, 'content') };
  return { id, citation: cite(publicUrl, memory, spot) };
}

/** Pairs of sheets where one ends a page and the other starts the next. */
export function seams<Entry extends { sheet: Sheet }>(entries: Entry[]): [Entry, Entry][] {
  const keyOf = ({ memory, page }: Sheet, ahead: number) => `${memory.id} ${(page?.number ?? 0) + ahead}`;
  const pages = entries.filter(({ sheet }) => !sheet.item);
  const opening = new Map(pages.filter(({ sheet }) => !sheet.start).map((entry) => [keyOf(entry.sheet, 0), entry]));
  return pages.flatMap((entry): [Entry, Entry][] => {
    const next = entry.sheet.end === entry.sheet.text.length && opening.get(keyOf(entry.sheet, 1));
    return next ? [[entry, next]] : [];
  });
}
