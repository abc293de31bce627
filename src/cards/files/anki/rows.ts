import { createHash } from 'node:crypto';
import { decodeHTML } from 'entities';
import { SECOND } from '../../../platform/clock.js';
import { CARD_STATES } from '../../../platform/database/tables/cards.js';
import type { WholeCard } from '../../bulk.js';
import { RATINGS, type SchedulerSettings } from '../../schedule.js';
import { guidOf } from '../identity.js';
import type { Calendar } from './calendar.js';
import type { CardData, NoteData } from './extras.js';
import { NOTE_TYPE_ID, USUAL_EASE } from './schema.js';
import { withoutTags } from './template.js';

/* A card as rows of Anki's tables. Its note has the same id. */

const QUEUES = { new: 0, learning: 1, review: 2, relearning: 1 };
const LOG_TYPES = { new: 0, learning: 0, review: 1, relearning: 2 };

export const seconds = (time: number) => Math.floor(time / SECOND);

export function noteRow(id: number, card: WholeCard, toHtml: (markdown: string) => string) {
  const { frontText, backText, cardType, tags } = card;
  const front = toHtml(frontText);
  const sfld = decodeHTML(withoutTags(front));
  return {
    id,
    guid: guidOf(card),
    mid: NOTE_TYPE_ID,
    mod: seconds(card.updatedAt),
    usn: -1,
    // Anki parts tags at spaces.
    tags: ` ${tags.map((tag) => tag.trim().replace(/\s+/g, '_')).join(' ')} `,
    flds: `${front}\x1f${toHtml(backText)}`,
    sfld,
    csum: createHash('sha1').update(sfld).digest().readUInt32BE(),
    flags: 0,
    data: JSON.stringify({ lembra: { frontText, backText, cardType, tags } } satisfies NoteData),
  };
}

interface Place {
  deckId: number;
  position: number;
  calendar: Calendar;
  settings: SchedulerSettings;
}

export function cardRow(
  id: number,
  { schedule, suspended, updatedAt }: WholeCard,
  { deckId, position, calendar, settings }: Place,
) {
  const { state, dueAt, step, stability, difficulty, lastReviewedAt } = schedule;
  const steps = (state === 'learning' ? settings.learningStepsMinutes : settings.relearningStepsMinutes).length;
  const memory =
    stability && difficulty && lastReviewedAt ? { s: stability, d: difficulty, lrt: seconds(lastReviewedAt) } : {};
  return {
    id,
    nid: id,
    did: deckId,
    ord: 0,
    mod: seconds(updatedAt),
    usn: -1,
    type: CARD_STATES.indexOf(state),
    queue: suspended ? -1 : QUEUES[state],
    due: dueAt === null ? position : state === 'review' ? calendar.due(dueAt) : seconds(dueAt),
    ivl: state === 'review' || state === 'relearning' ? Math.max(1, schedule.scheduledDays ?? 0) : 0,
    factor: state === 'new' ? 0 : USUAL_EASE,
    reps: schedule.reps,
    lapses: schedule.lapses,
    left: step === null ? 0 : Math.max(1, steps - step),
    odue: 0,
    odid: 0,
    flags: 0,
    data: JSON.stringify({ ...memory, lembra: schedule } satisfies CardData),
  };
}

/** Lembra does not record the interval that each review gave, so it is the time until the next. */
export function logRows(cid: number, { events, schedule }: WholeCard) {
  const interval = (from: number, to: number) => {
    const elapsed = Math.max(0, seconds(to - from));
    return elapsed < 43_200 ? -elapsed : Math.round(elapsed / 86_400);
  };
  return events.map(({ reviewedAt, rating, state }, at) => ({
    id: reviewedAt,
    cid,
    usn: -1,
    ease: RATINGS.indexOf(rating) + 1,
    ivl: interval(reviewedAt, events[at + 1]?.reviewedAt ?? schedule.dueAt ?? reviewedAt),
    lastIvl: interval(events[at - 1]?.reviewedAt ?? reviewedAt, reviewedAt),
    factor: USUAL_EASE,
    time: 0,
    type: LOG_TYPES[state],
  }));
}
