import type { DataType } from '../access/scope.js';
import { among, batches, type Database } from '../platform/database/database.js';
import type { PartText } from './analysis/chunks.js';

/** A changed page is indexed again with its whole block. */
export const BLOCK_PAGES = 64;
const BLOCKS_AT_ONCE = 6;
const ITEMS_AT_ONCE = 200;

export interface Unit extends PartText {
  unit: string;
  type: DataType;
  itemId?: string;
}

export interface IndexedMemory {
  id: string;
  title: string;
  revision: number;
  page_count: number;
}

export const blockOf = (page: number) => `#${Math.floor((page - 1) / BLOCK_PAGES)}`;

/** The text of a memory's blocks of pages and of its items, a few at a time: all of them, or only those named. */
export async function* readUnits(db: Database, memory: IndexedMemory, only?: Set<string>): AsyncGenerator<Unit[]> {
  const numbers = Array.from({ length: memory.page_count }, (_, index) => index + 1);
  const wanted = numbers.filter((number) => only?.has(blockOf(number)) ?? true);
  for (const batch of batches(wanted, BLOCK_PAGES * BLOCKS_AT_ONCE)) {
    const pages = await db
      .selectFrom('pages')
      .select(['number', 'text', 'heading'])
      .where('memory_id', '=', memory.id)
      .where('revision', '=', memory.revision)
      .where(among(db, 'number', batch))
      .orderBy('number')
      .execute();
    yield [...new Set(batch.map(blockOf))].map((unit) => ({
      unit,
      type: 'content',
      title: memory.title,
      pages: pages.filter(({ number }) => blockOf(number) === unit),
    }));
  }
  const all = db.selectFrom('items').select(['id', 'type', 'text']).where('memory_id', '=', memory.id);
  const items = await (only ? all.where(among(db, 'id', [...only])) : all).execute();
  for (const batch of batches(items, ITEMS_AT_ONCE)) {
    yield batch.map(({ id, type, text }) => ({
      unit: id,
      itemId: id,
      type,
      title: '',
      pages: [{ number: 0, text, heading: null }],
    }));
  }
}
