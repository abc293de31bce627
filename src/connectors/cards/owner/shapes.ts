import { z } from 'zod';
import type { Card } from '../../../cards/card.js';
import { citedPassage } from '../../../cards/sources.js';
import { iso, isoOrNull } from '../../../platform/clock.js';
import { CARD_STATES } from '../../../platform/database/tables/cards.js';
import { citation } from '../../owner/shapes.js';
import { cursor, type Opened, uuid } from '../arguments.js';

export const permission = 'owner';

/** The arguments of a route under `/workspaces/:workspaceId`. */
export const within = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject({ workspaceId: uuid, ...shape });

export const paged = { limit: z.int().min(1).max(200).default(50), cursor: cursor.optional() };
export const cardIds = z.array(uuid).max(5000);
export const counted = z.object({ count: z.int() });

export const card = z.object({
  id: z.string(),
  frontText: z.string(),
  backText: z.string(),
  cardType: z.string(),
  tags: z.array(z.string()),
  suspended: z.boolean(),
  state: z.enum(CARD_STATES),
  dueAt: z.string().nullable(),
  lastReviewedAt: z.string().nullable(),
  reps: z.int(),
  lapses: z.int(),
  source: z.object({ ref: z.string(), memoryId: z.string(), page: z.int().nullable() }).nullable(),
  createdAt: z.string(),
  updatedAt: z.string(),
});

export const describeCard = ({ schedule, source, ...rest }: Card): z.output<typeof card> => ({
  id: rest.id,
  frontText: rest.frontText,
  backText: rest.backText,
  cardType: rest.cardType,
  tags: rest.tags,
  suspended: rest.suspended,
  state: schedule.state,
  dueAt: isoOrNull(schedule.dueAt),
  lastReviewedAt: isoOrNull(schedule.lastReviewedAt),
  reps: schedule.reps,
  lapses: schedule.lapses,
  source: source && { ref: source.ref, memoryId: source.memoryId, page: source.page },
  createdAt: iso(rest.createdAt),
  updatedAt: iso(rest.updatedAt),
});

export const citingCard = card.extend({
  passage: z.object({ text: z.string(), citation }).nullable().describe('Null also when the source has been removed'),
});

export async function describeCitingCard(opened: Opened, given: Card): Promise<z.output<typeof citingCard>> {
  const passage = await citedPassage(opened, opened.caller, given);
  return { ...describeCard(given), passage: passage ? { text: passage.text, citation: passage.citation } : null };
}
