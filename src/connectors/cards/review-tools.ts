import { z } from 'zod';
import { requireCard } from '../../cards/card-rows.js';
import { nextInQueue, queueTags } from '../../cards/queue.js';
import { submitReview } from '../../cards/reviews.js';
import { intervalSeconds } from '../../cards/schedule.js';
import { citedPassage } from '../../cards/sources.js';
import { iso, isoOrNull } from '../../platform/clock.js';
import { CARD_STATES } from '../../platform/database/tables/cards.js';
import { clip } from '../../platform/text.js';
import { citacao, toCitacao } from '../library/wire.js';
import { operation } from '../operation.js';
import { inWorkspace, type Opened, rating, tagList, timeZone, uuid } from './arguments.js';

/** The most that any one call of the library quotes. */
const SOURCE_LENGTH = 1800;

const workspaceId = uuid.optional();

const nextReviewCard = operation({
  name: 'next_review_card',
  route: 'POST /reviews/next',
  description:
    'Gives the front of the next card to study, or null when none is due. Narrow it by tags (any of them) or by deckId, not both. Show the front and wait for an answer before reveal_answer.',
  permission: 'cards:read',
  tool: { title: 'Next card to review' },
  input: z.strictObject({ workspaceId, tags: tagList.optional(), deckId: uuid.optional() }),
  output: z.object({
    workspaceId: z.string(),
    card: z.object({ cardId: z.string(), frontText: z.string() }).nullable(),
    nextDueAt: z.string().nullish(),
  }),
  run: inWorkspace(async ({ db, clock, workspace }, filter) => {
    const { card, nextDueAt } = await nextInQueue(db, workspace, await queueTags(db, workspace, filter), clock());
    if (!card) return { workspaceId: workspace.id, card, nextDueAt: isoOrNull(nextDueAt) };
    return { workspaceId: workspace.id, card: { cardId: card.id, frontText: card.frontText } };
  }),
  count: ({ card }) => (card ? 1 : 0),
});

const revealAnswer = operation({
  name: 'reveal_answer',
  route: 'POST /reviews/reveal',
  description:
    'Gives the back of a card, with the passage that it cites if you may read that. Call it after the person has answered.',
  permission: 'cards:read',
  tool: { title: 'Reveal the answer' },
  input: z.strictObject({ workspaceId, cardId: uuid }),
  output: z.object({
    workspaceId: z.string(),
    cardId: z.string(),
    backText: z.string(),
    source: z.object({ trecho: z.string(), citacao }).optional(),
  }),
  run: inWorkspace(async (opened, { cardId }) => {
    const card = await requireCard(opened.db, opened.workspace, cardId);
    const passage = await citedPassage(opened, opened.caller, card);
    const source = passage && { trecho: clip(passage.text, SOURCE_LENGTH), citacao: toCitacao(passage.citation) };
    return { workspaceId: opened.workspace.id, cardId, backText: card.backText, source };
  }),
});

export const submission = {
  cardId: uuid,
  reviewId: uuid.describe('A new UUID for each review; the same one on a retry'),
  rating,
  reviewedTimeZone: timeZone.describe("The person's IANA time zone"),
};

export const recorded = z.object({
  workspaceId: z.string(),
  cardId: z.string(),
  reviewId: z.string(),
  reviewEventId: z.string(),
  rating,
  reviewedAt: z.string(),
  dueAt: z.string(),
  intervalSeconds: z.int(),
  scheduledDays: z.int(),
  state: z.enum(CARD_STATES),
  reps: z.int(),
  lapses: z.int(),
});

export async function record(opened: Opened, input: z.output<z.ZodObject<typeof submission>>) {
  const { cardId, reviewId, rating, reviewedTimeZone: timeZone } = input;
  const { caller, workspace } = opened;
  const { eventId, schedule } = await submitReview(opened, caller, workspace, { cardId, reviewId, rating, timeZone });
  const { scheduledDays, state, reps, lapses } = schedule;
  return {
    ...{ workspaceId: workspace.id, cardId, reviewId, reviewEventId: eventId, rating },
    reviewedAt: iso(schedule.lastReviewedAt),
    dueAt: iso(schedule.dueAt),
    intervalSeconds: intervalSeconds(schedule) ?? 0,
    ...{ scheduledDays, state, reps, lapses },
  };
}

const submit = operation({
  name: 'submit_review',
  route: 'POST /reviews/submit',
  description:
    'Records how well the person recalled a card, and schedules it. Again: forgot. Hard: recalled with effort. Good: recalled. Easy: at once. You cannot undo it. On a retry, REVIEW_EVENT_CONFLICT means that the first try was recorded.',
  permission: 'cards:write',
  tool: { title: 'Record a review', hints: { destructiveHint: true, idempotentHint: true } },
  input: z.strictObject({ workspaceId, ...submission }),
  output: recorded,
  run: inWorkspace((opened, input) => record(opened, input)),
});

export const reviewTools = [nextReviewCard, revealAnswer, submit];
