import type { Selectable } from 'kysely';
import { among, batches, type Database, type Tables } from '../platform/database/database.js';
import type { CardState } from '../platform/database/tables/cards.js';
import { addToCounter, type Edit } from './edit.js';
import { RATINGS, type Rating } from './schedule.js';

type EventRow = Selectable<Tables['review_events']>;

/** One review in a card's history. */
export interface ReviewEvent {
  rating: Rating;
  reviewedAt: number;
  /** `learnerDay` of `reviewedAt`. */
  day: number;
  /** The card's state before the review. */
  state: CardState;
  /** Whether it came with an imported card, and was not answered here. */
  imported: boolean;
}

/** The reviews of each of these cards, oldest first. */
export async function loadHistories(db: Database, cardIds: string[]) {
  const histories = new Map<string, ReviewEvent[]>(cardIds.map((id) => [id, []]));
  const rows = await db
    .selectFrom('review_events')
    .select(['card_id', 'rating', 'reviewed_at', 'day', 'state', 'imported'])
    .where(among(db, 'card_id', cardIds))
    .orderBy('reviewed_at')
    .orderBy('id')
    .execute();
  for (const { card_id, rating, reviewed_at: reviewedAt, day, state, imported } of rows) {
    histories
      .get(card_id)
      ?.push({ rating: RATINGS[rating] as Rating, reviewedAt, day, state, imported: imported === 1 });
  }
  return histories;
}

type NewEvent = ReviewEvent & Pick<EventRow, 'id' | 'card_id' | 'replica_id' | 'client_event_id' | 'previous'>;

export async function insertEvents(edit: Edit, events: NewEvent[]) {
  for (const batch of batches(events, 500)) {
    const rows = batch.map(({ rating, reviewedAt, imported, ...rest }) => ({
      ...rest,
      workspace_id: edit.workspace.id,
      rating: RATINGS.indexOf(rating),
      reviewed_at: reviewedAt,
      imported: Number(imported),
    }));
    await edit.db.insertInto('review_events').values(rows).execute();
  }
  await addToCounter(edit, 'event_count', events.length);
}
