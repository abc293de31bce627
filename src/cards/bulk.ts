import { among, batches, type Database } from '../platform/database/database.js';
import type { Card } from './card.js';
import { loadCards, selectCards } from './card-rows.js';
import { editWorkspace } from './edit.js';
import { insertEvents, type ReviewEvent, toEvent } from './events.js';
import { nextId, replicaId } from './ids.js';
import { replaceCards } from './store.js';
import { inDeck } from './tags.js';
import type { Store, Workspace } from './workspaces.js';

/** Cards in one transaction, or one page: few enough that other writers never wait long. */
const AT_ONCE = 250;

/** A card with its history, oldest review first. */
export type WholeCard = Card & { events: ReviewEvent[] };

/**
 * Adds cards as they are given: start from `newCard`, and set the schedule, dates, `importKey` and events.
 * A card whose `importKey` the workspace already has is left out, so an import that stopped can be run again.
 * Gives how much was added.
 */
export async function addWholeCards(store: Store, workspace: Workspace, cards: readonly WholeCard[]) {
  const replica_id = replicaId('import', workspace.id);
  const added = { cards: 0, reviews: 0 };
  for (const batch of batches(cards, AT_ONCE)) {
    await editWorkspace(store, workspace, async (edit) => {
      const keys = batch.flatMap(({ importKey }) => importKey ?? []);
      const taken = await takenImportKeys(edit.db, workspace, keys);
      const fresh = batch.filter(
        ({ importKey }) => importKey === null || (!taken.has(importKey) && taken.add(importKey)),
      );
      await replaceCards(edit, [], fresh);
      const events = fresh.flatMap((card) =>
        card.events.map(({ rating, reviewedAt, day, state, imported }) => {
          const id = nextId();
          const origin = { id, card_id: card.id, replica_id, client_event_id: `import:${id}`, previous: null };
          return { ...origin, rating, reviewedAt, day, state, imported };
        }),
      );
      await insertEvents(edit, events);
      added.cards += fresh.length;
      added.reviews += events.length;
    });
  }
  return added;
}

export async function takenImportKeys(db: Database, { id }: Workspace, keys: string[]) {
  const imported = db.selectFrom('cards').select('import_key').where('workspace_id', '=', id);
  const rows = await imported.where(among(db, 'import_key', keys)).execute();
  return new Set(rows.map(({ import_key }) => import_key));
}

export interface DueChange {
  cardId: string;
  dueAt: number;
  /** As it was when the date was worked out. A card reviewed since then is left alone. */
  lastReviewedAt: number | null;
}

/** Moves cards that have been reviewed to other due dates. Gives how many moved. */
export async function setDueDates(store: Store, workspace: Workspace, changes: readonly DueChange[]) {
  let moved = 0;
  for (const batch of batches(changes, AT_ONCE)) {
    const byId = new Map(batch.map((change) => [change.cardId, change]));
    moved += await editWorkspace(store, workspace, async (edit) => {
      const before = (await loadCards(edit.db, workspace, [...byId.keys()])).filter(
        ({ id, schedule }) => schedule.state !== 'new' && schedule.lastReviewedAt === byId.get(id)?.lastReviewedAt,
      );
      const after = before.map((card) => ({
        ...card,
        schedule: { ...card.schedule, dueAt: byId.get(card.id)?.dueAt ?? null },
      }));
      await replaceCards(edit, before, after);
      return after.length;
    });
  }
  return moved;
}

/** Every card of a workspace with its events, oldest first, a page at a time. With `deckTags`, a deck's cards. */
export async function* wholeCards(db: Database, workspace: Workspace, deckTags: string[] = []) {
  const all = selectCards(db, workspace).clearSelect().select('id').orderBy('created_at').orderBy('id');
  const listed = await all.where(inDeck(db, workspace, deckTags)).execute();
  for (const batch of batches(listed, AT_ONCE)) {
    const ids = batch.map(({ id }) => id);
    const histories = new Map<string, ReviewEvent[]>(ids.map((id) => [id, []]));
    const events = db
      .selectFrom('review_events')
      .selectAll()
      .where(among(db, 'card_id', ids));
    for (const row of await events.orderBy('reviewed_at').orderBy('id').execute()) {
      histories.get(row.card_id)?.push(toEvent(row));
    }
    const cards = await loadCards(db, workspace, ids);
    cards.sort((a, b) => a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1));
    yield cards.map((card): WholeCard => ({ ...card, events: histories.get(card.id) ?? [] }));
  }
}
