import type { Selectable } from 'kysely';
import { among, batches, type Database, type Tables } from '../platform/database/database.js';
import { type Card, noSuchCard } from './card.js';
import { lower, spell, spellTags } from './spelling.js';
import { inDeck } from './tags.js';
import type { Workspace } from './workspaces.js';

type Row = Selectable<Tables['cards']>;

/** In one transaction, or one page: few enough that other writers never wait long. */
export const CARDS_AT_ONCE = 250;

/** The columns that are not derived from others. */
export const STORED = [
  'id',
  'front_text',
  'back_text',
  'card_type',
  'tags',
  'suspended',
  'metadata',
  'import_key',
  'created_at',
  'updated_at',
  'source_ref',
  'source_memory_id',
  'source_revision',
  'source_page',
  'state',
  'due_at',
  'step',
  'reps',
  'lapses',
  'stability',
  'difficulty',
  'last_reviewed_at',
  'scheduled_days',
] as const;

export function toRow(card: Card, workspace: Workspace): Row {
  const { schedule, source, metadata } = card;
  return Object.assign(
    {
      id: card.id,
      workspace_id: workspace.id,
      version: workspace.version,
      created_at: card.createdAt,
      updated_at: card.updatedAt,
      suspended: Number(card.suspended),
      due_at: schedule.dueAt,
      state: schedule.state,
      step: schedule.step,
      reps: schedule.reps,
      lapses: schedule.lapses,
      stability: schedule.stability,
      difficulty: schedule.difficulty,
      last_reviewed_at: schedule.lastReviewedAt,
      scheduled_days: schedule.scheduledDays,
      source_ref: source?.ref ?? null,
      source_memory_id: source?.memoryId ?? null,
      source_revision: source?.revision ?? null,
      source_page: source?.page ?? null,
      import_key: card.importKey,
      metadata: JSON.stringify(metadata),
      // Values alone: a search for "author" should not find every card.
      metadata_lower: lower(Object.values(metadata.source).filter(Boolean).join('\n').replaceAll('\0', '')),
    },
    spell('front_text', card.frontText),
    spell('back_text', card.backText),
    Object.assign(spell('card_type', card.cardType), spellTags(card.tags)),
  );
}

export const toCard = (row: Pick<Row, (typeof STORED)[number]>): Card => ({
  id: row.id,
  frontText: row.front_text,
  backText: row.back_text,
  cardType: row.card_type,
  tags: JSON.parse(row.tags),
  suspended: row.suspended === 1,
  source:
    row.source_ref && row.source_memory_id
      ? { ref: row.source_ref, memoryId: row.source_memory_id, revision: row.source_revision, page: row.source_page }
      : null,
  schedule: {
    state: row.state,
    dueAt: row.due_at,
    step: row.step,
    reps: row.reps,
    lapses: row.lapses,
    stability: row.stability,
    difficulty: row.difficulty,
    lastReviewedAt: row.last_reviewed_at,
    scheduledDays: row.scheduled_days,
  },
  metadata: JSON.parse(row.metadata),
  importKey: row.import_key,
  createdAt: row.created_at,
  updatedAt: row.updated_at,
});

/** A query for a workspace's cards, whose rows `toCard` takes. */
export const selectCards = (db: Database, { id }: Workspace) =>
  db.selectFrom('cards').select(STORED).where('workspace_id', '=', id);

/** Those of the ids that are cards of the workspace. */
export async function loadCards(db: Database, workspace: Workspace, ids: readonly string[]) {
  // By id alone: a planner with no statistics yet might sooner read the whole workspace.
  const rows = await db
    .selectFrom('cards')
    .select(STORED)
    .select('workspace_id')
    .where(among(db, 'id', ids))
    .execute();
  return rows.filter((row) => row.workspace_id === workspace.id).map(toCard);
}

export async function requireCard(db: Database, workspace: Workspace, id: string) {
  const [card] = await loadCards(db, workspace, [id]);
  if (!card) throw noSuchCard();
  return card;
}

/** Every card of a workspace, oldest first, a page at a time. With `deckTags`, a deck's cards. */
export async function* cardPages(db: Database, workspace: Workspace, deckTags: string[] = []) {
  // The ids come first: the cards of one import share an instant, and no index has those in this order.
  const all = selectCards(db, workspace).clearSelect().select('id').orderBy('created_at').orderBy('id');
  for (const batch of batches(await all.where(inDeck(db, workspace, deckTags)).execute(), CARDS_AT_ONCE)) {
    const cards = await loadCards(
      db,
      workspace,
      batch.map(({ id }) => id),
    );
    yield cards.sort((a, b) => a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1));
  }
}
