import { sql } from 'kysely';
import type { Caller } from '../access/caller.js';
import { requireMemory } from '../library/visibility.js';
import type { Database } from '../platform/database/database.js';
import { STORED, toCard } from './card-rows.js';
import { cites } from './sources.js';

const MOST_CARDS_OF_A_PAGE = 200;

/** In all of the owner's workspaces. */
async function citing(db: Database, caller: Caller, memoryId: string) {
  const memory = await requireMemory(db, caller, memoryId);
  return { memory, cards: db.selectFrom('cards').where(cites(memory.id)) };
}

/** How many cards cite each page of a memory, and which pages none does. */
export async function cardsByPage(db: Database, caller: Caller, memoryId: string) {
  const { memory, cards } = await citing(db, caller, memoryId);
  const counts = await cards
    .select(['source_page as page', sql<number>`count(*)`.as('cards')])
    .groupBy('source_page')
    .orderBy('source_page')
    .execute();
  const covered = new Set(counts.map(({ page }) => page));
  const numbers = Array.from({ length: memory.page_count }, (_, index) => index + 1);
  return {
    total: counts.reduce((sum, count) => sum + count.cards, 0),
    pages: counts.flatMap(({ page, cards }) => (page === null ? [] : { page, cards })),
    pagesWithoutCards: numbers.filter((page) => !covered.has(page)),
  };
}

export async function cardsOfPage(db: Database, caller: Caller, memoryId: string, page: number) {
  const { cards } = await citing(db, caller, memoryId);
  const onPage = cards.select(STORED).select('workspace_id').where('source_page', '=', page);
  const rows = await onPage.orderBy('created_at').orderBy('id').limit(MOST_CARDS_OF_A_PAGE).execute();
  return rows.map((row) => ({ workspaceId: row.workspace_id, card: toCard(row) }));
}
