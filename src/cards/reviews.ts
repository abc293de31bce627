import type { Caller } from '../access/caller.js';
import { DAY, isoOrNull } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import type { Card } from './card.js';
import { loadCards, requireCard } from './card-rows.js';
import { learnerDay } from './day.js';
import { comingExams, covers } from './decks.js';
import { addToCounter, type Edit, editWorkspace } from './edit.js';
import { insertEvents } from './events.js';
import { examDue } from './exam.js';
import { nextId, replicaId } from './ids.js';
import { intervalSeconds, type Rating } from './schedule.js';
import { type Reviewed, transition } from './scheduler.js';
import { replaceCards } from './store.js';
import { type Store, schedulerSettings, type Workspace } from './workspaces.js';

interface Submission {
  cardId: string;
  reviewId: string;
  rating: Rating;
  timeZone: string;
}

/** What each rating would make of a card's schedule, exams included. */
export async function outcomes(db: Database, workspace: Workspace, card: Card, at: number, timeZone: string) {
  const settings = schedulerSettings(workspace);
  const exams = (await comingExams(db, workspace, at)).flatMap((exam) => (covers(exam, card.tags) ? exam.at : []));
  return (rating: Rating): Reviewed => {
    const schedule = transition(card.schedule, { rating, at, timeZone }, settings);
    const dueAt = examDue(card.id, schedule, exams, settings);
    return dueAt === schedule.dueAt ? schedule : { ...schedule, dueAt, scheduledDays: Math.floor((dueAt - at) / DAY) };
  };
}

async function refuseRepeat({ db, workspace }: Edit, card: Card, key: { replica_id: string; client_event_id: string }) {
  const used = await db
    .selectFrom('review_events')
    .select('card_id')
    .where((row) => row.and({ workspace_id: workspace.id, ...key }))
    .executeTakeFirst();
  if (!used) return;
  if (used.card_id !== card.id) {
    throw new LembraError(
      'review_card_mismatch',
      'This reviewId was used for another card. Make a new one for each review.',
    );
  }
  const { dueAt, scheduledDays, state, reps, lapses } = card.schedule;
  const timing = { dueAt: isoOrNull(dueAt), intervalSeconds: intervalSeconds(card.schedule), scheduledDays };
  throw new LembraError(
    'review_conflict',
    'This review is already recorded. Do not send it again: go to the next card.',
    {
      details: { reviewSchedule: { cardId: card.id, ...timing, state, reps, lapses } },
    },
  );
}

/** Records a review and the schedule that follows from it, once for each `reviewId` of a connection. */
export const submitReview = (store: Store, caller: Caller, opened: Workspace, submission: Submission) =>
  editWorkspace(store, opened, async (edit) => {
    const { db, workspace } = edit;
    const { cardId, reviewId, rating, timeZone } = submission;
    const card = await requireCard(db, workspace, cardId);
    const key = { replica_id: replicaId(caller.grantId, workspace.id), client_event_id: `agent-review:${reviewId}` };
    await refuseRepeat(edit, card, key);
    const now = edit.clock();
    if ((card.schedule.lastReviewedAt ?? Number.NEGATIVE_INFINITY) >= now) {
      throw new LembraError('review_stale', 'This card has a review that is as late as this one. Go to the next card.');
    }

    const schedule = (await outcomes(db, workspace, card, now, timeZone))(rating);
    await replaceCards(edit, [card], [{ ...card, schedule, updatedAt: now }]);
    const event = { id: nextId(), card_id: cardId, ...key, previous: JSON.stringify(card.schedule) };
    const day = learnerDay(now, timeZone);
    await insertEvents(edit, [{ ...event, rating, reviewedAt: now, day, state: card.schedule.state, imported: false }]);
    if (timeZone !== workspace.time_zone) {
      await db.updateTable('workspaces').set({ time_zone: timeZone }).where('id', '=', workspace.id).execute();
    }
    return { eventId: event.id, schedule };
  });

/** Takes back a review, by default the workspace's latest, if its card has had none since. Gives the card. */
export const undoReview = (store: Store, opened: Workspace, eventId?: string) =>
  editWorkspace(store, opened, async (edit) => {
    const { db, workspace } = edit;
    const events = db.selectFrom('review_events').selectAll().where('workspace_id', '=', workspace.id);
    const latest = events.orderBy('reviewed_at', 'desc').orderBy('id', 'desc').limit(1);
    const event = await (eventId ? events.where('id', '=', eventId) : latest).executeTakeFirst();
    if (!event?.previous) throw new LembraError('not_found', 'There is no review to undo.');
    const [card] = await loadCards(db, workspace, [event.card_id]);
    if (card?.schedule.lastReviewedAt !== event.reviewed_at) {
      throw new LembraError('conflict', 'This review cannot be undone: its card was deleted, or reviewed again.');
    }
    const restored: Card = { ...card, schedule: JSON.parse(event.previous), updatedAt: edit.clock() };
    await replaceCards(edit, [card], [restored]);
    await db.deleteFrom('review_events').where('id', '=', event.id).execute();
    await addToCounter(edit, 'event_count', -1);
    return restored;
  });
