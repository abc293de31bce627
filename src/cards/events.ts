import { type Selectable, sql } from 'kysely';
import { among, batches, type Database, type Tables } from '../platform/database/database.js';
import type { CardState } from '../platform/database/tables/cards.js';
import { addToCounter, type Edit } from './edit.js';
import { RATINGS, type Rating } from './schedule.js';
import { dialectOf } from './sql/dialects.js';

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

/**
 * A deleted card's reviews stay in the history, so one that comes back in a file takes them over. They are known by
 * their instant and rating, since nothing else of the card outlasts the bin. Gives the events that are not here yet.
 */
export async function reclaimEvents({ db, workspace }: Edit, events: NewEvent[]) {
  if (!events.length || !workspace.event_count) return events;
  const instants = events.map(({ reviewedAt }) => reviewedAt);
  const orphans = await db
    .selectFrom('review_events')
    .select(['id', 'reviewed_at', 'rating'])
    .where('workspace_id', '=', workspace.id)
    .where(sql<boolean>`${dialectOf(db).among(sql`reviewed_at`, instants, 'bigint')}`)
    .where(sql<boolean>`not exists (select 1 from cards where cards.id = review_events.card_id)`)
    .execute();
  const unclaimed = new Map<string, string[]>();
  for (const { id, reviewed_at, rating } of orphans) append(unclaimed, `${reviewed_at} ${RATINGS[rating]}`, id);
  const claimed = new Map<string, string[]>();
  const fresh: NewEvent[] = [];
  for (const event of events) {
    const id = unclaimed.get(`${event.reviewedAt} ${event.rating}`)?.pop();
    if (id) append(claimed, event.card_id, id);
    else fresh.push(event);
  }
  for (const [card_id, ids] of claimed) {
    await db
      .updateTable('review_events')
      .set({ card_id })
      .where(among(db, 'id', ids))
      .execute();
  }
  return fresh;
}

const append = (lists: Map<string, string[]>, key: string, id: string) =>
  lists.get(key)?.push(id) ?? lists.set(key, [id]);
