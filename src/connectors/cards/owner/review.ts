import { z } from 'zod';
import type { Card } from '../../../cards/card.js';
import { loadCards } from '../../../cards/card-rows.js';
import { progress } from '../../../cards/progress.js';
import { nextInQueue, queueCounts, queueTags } from '../../../cards/queue.js';
import { outcomes, undoReview } from '../../../cards/reviews.js';
import { intervalSeconds, RATINGS, type Rating } from '../../../cards/schedule.js';
import { isoOrNull } from '../../../platform/clock.js';
import { operation } from '../../operation.js';
import { inWorkspace, type Opened, rating, tagList, timeZone, uuid } from '../arguments.js';
import { record, recorded, submission } from '../review-tools.js';
import { counts } from './decks.js';
import { citingCard, describeCitingCard, permission, within } from './shapes.js';

const askedCard = citingCard.extend({
  intervals: z
    .record(rating, z.int())
    .describe('Seconds until it would be due again; fuzz may move the long ones a little'),
});

async function describeAsked(opened: Opened, card: Card, zone: string) {
  // Fuzz is drawn anew at the review, so a button shows the middle of its range.
  const outcome = await outcomes(opened.db, { ...opened.workspace, enable_fuzz: 0 }, card, opened.clock(), zone);
  const intervals = Object.fromEntries(RATINGS.map((each) => [each, intervalSeconds(outcome(each))]));
  return { ...(await describeCitingCard(opened, card)), intervals: intervals as Record<Rating, number> };
}

const tested = {
  tested: z.int().describe('Reviews of learnt cards'),
  recalled: z.int().describe('Those that were not Again'),
};

export const reviewOperations = [
  operation({
    name: 'next_review',
    route: 'GET /workspaces/:workspaceId/review',
    description:
      'Gives the card that next_review_card would, with its answer and source, and what is left in the queue.',
    permission,
    input: within({ timeZone, tags: tagList.optional(), deckId: uuid.optional() }),
    output: z.object({ card: askedCard.nullable(), nextDueAt: z.string().nullable(), counts }),
    run: inWorkspace(async (opened, input) => {
      const { db, workspace } = opened;
      const [tags, now] = [await queueTags(db, workspace, input), opened.clock()];
      const next = await nextInQueue(db, workspace, tags, now);
      const [card] = next.card ? await loadCards(db, workspace, [next.card.id]) : [];
      return {
        card: card ? await describeAsked(opened, card, input.timeZone) : null,
        nextDueAt: isoOrNull(next.nextDueAt),
        counts: await queueCounts(db, workspace, tags, now),
      };
    }),
  }),
  operation({
    name: 'record_review',
    route: 'POST /workspaces/:workspaceId/review',
    description: 'Records a review, as submit_review does.',
    permission,
    input: within(submission),
    output: recorded,
    run: inWorkspace((opened, input) => record(opened, input)),
  }),
  operation({
    name: 'undo_review',
    route: 'POST /workspaces/:workspaceId/review/undo',
    description: "Takes back a review, by default the workspace's latest, and gives its card to be asked again.",
    permission,
    input: within({ timeZone, reviewEventId: uuid.optional() }),
    output: z.object({ card: askedCard }),
    run: inWorkspace(async (opened, input) => ({
      card: await describeAsked(
        opened,
        await undoReview(opened, opened.workspace, input.reviewEventId),
        input.timeZone,
      ),
    })),
  }),
  operation({
    name: 'review_progress',
    route: 'GET /workspaces/:workspaceId/progress',
    description: "Gives a year of reviews by the learner's day, the load of the next 30 days, and true retention.",
    permission,
    input: within({ timeZone }),
    output: z.object({
      today: z.iso.date(),
      streak: z.int(),
      days: z
        .array(z.object({ date: z.iso.date(), reviews: z.int(), new: z.int(), ...tested }))
        .describe('Those with reviews'),
      load: z
        .array(z.object({ date: z.iso.date(), due: z.int() }))
        .describe('From today, whose count includes the overdue'),
      retention: z.array(z.object({ days: z.int(), ...tested, rate: z.number().nullable() })),
      desiredRetention: z.number(),
    }),
    run: inWorkspace(({ db, clock, workspace }, input) => progress(db, workspace, clock(), input.timeZone)),
  }),
] as const;
