import { batches, type Database } from '../platform/database/database.js';
import type { Card } from './card.js';
import { CARDS_AT_ONCE, cardPages, loadCards } from './card-rows.js';
import { editWorkspace } from './edit.js';
import { insertEvents, loadHistories, type ReviewEvent, reclaimEvents } from './events.js';
import { nextId, replicaId } from './ids.js';
import { keyClaimer } from './import-keys.js';
import { replaceCards } from './store.js';
import type { Store, Workspace } from './workspaces.js';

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
  for (const batch of batches(cards, CARDS_AT_ONCE)) {
    await editWorkspace(store, workspace, async (edit) => {
      const fresh = batch.filter(await keyClaimer(edit, batch));
      await replaceCards(edit, [], fresh);
      const histories = fresh.flatMap((card) =>
        card.events.map(({ rating, reviewedAt, day, state, imported }) => {
          const id = nextId();
          const origin = { id, card_id: card.id, replica_id, client_event_id: `import:${id}`, previous: null };
          return { ...origin, rating, reviewedAt, day, state, imported };
        }),
      );
      const events = await reclaimEvents(edit, histories);
      await insertEvents(edit, events);
      added.cards += fresh.length;
      added.reviews += events.length;
    });
  }
  return added;
}

interface DueChange {
  cardId: string;
  dueAt: number;
  /** As it was when the date was worked out. A card reviewed since then is left alone. */
  lastReviewedAt: number | null;
}

/** Moves cards that have been reviewed to other due dates. Gives how many moved. */
export async function setDueDates(store: Store, workspace: Workspace, changes: readonly DueChange[]) {
  let moved = 0;
  for (const batch of batches(changes, CARDS_AT_ONCE)) {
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

/** As `cardPages`, with each card's events. */
export async function* wholeCards(db: Database, workspace: Workspace, deckTags?: string[]) {
  for await (const cards of cardPages(db, workspace, deckTags)) {
    const histories = await loadHistories(
      db,
      cards.map(({ id }) => id),
    );
    yield cards.map((card): WholeCard => ({ ...card, events: histories.get(card.id) ?? [] }));
  }
}
