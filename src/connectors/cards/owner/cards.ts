import { z } from 'zod';
import { browseCards, matchingIds } from '../../../cards/browse.js';
import { requireCard } from '../../../cards/card-rows.js';
import { addCard, changeCard, changeCards } from '../../../cards/changes.js';
import { sourceFinder } from '../../../cards/sources.js';
import { listTags } from '../../../cards/tags.js';
import { CARD_STATES } from '../../../platform/database/tables/cards.js';
import { operation } from '../../operation.js';
import { id } from '../../owner/shapes.js';
import { inWorkspace, tagList, toCursor, uuid } from '../arguments.js';
import {
  card,
  cardIds,
  citingCard,
  counted,
  describeCard,
  describeCitingCard,
  paged,
  permission,
  within,
} from './shapes.js';

const content = z
  .object({
    frontText: z.string(),
    backText: z.string(),
    cardType: z.string(),
    tags: z.array(z.string()),
    suspended: z.boolean(),
    sourceRef: id.nullable().describe("A passage's address or an item's id"),
  })
  .partial();

const filters = {
  search: z.string().max(200).optional(),
  tag: z.string().optional(),
  deckId: uuid.optional(),
  state: z.enum([...CARD_STATES, 'due', 'suspended']).optional(),
  memoryId: id.optional(),
};

export const cardOperations = [
  operation({
    name: 'browse_cards',
    route: 'GET /workspaces/:workspaceId/cards',
    description: 'Lists the cards that pass every filter given, newest first.',
    permission,
    input: within({ ...filters, ...paged }),
    output: z.object({ cards: z.array(card), total: z.int(), nextCursor: z.string().nullable() }),
    run: inWorkspace(async ({ db, clock, workspace }, { limit, cursor, ...filter }) => {
      const { cards, total, next } = await browseCards(db, workspace, filter, { now: clock(), limit, after: cursor });
      return { cards: cards.map(describeCard), total, nextCursor: toCursor(next) };
    }),
  }),
  operation({
    name: 'list_card_ids',
    route: 'GET /workspaces/:workspaceId/card-ids',
    description: 'Gives the ids of all the cards that pass every filter given, for a change to them all.',
    permission,
    input: within(filters),
    output: z.object({ ids: z.array(z.string()) }),
    run: inWorkspace(async ({ db, clock, workspace }, filter) => ({
      ids: await matchingIds(db, workspace, filter, clock()),
    })),
  }),
  operation({
    name: 'get_card',
    route: 'GET /workspaces/:workspaceId/cards/:cardId',
    description: 'Gives a card, with the passage that it cites.',
    permission,
    input: within({ cardId: uuid }),
    output: citingCard,
    run: inWorkspace(async (opened, { cardId }) =>
      describeCitingCard(opened, await requireCard(opened.db, opened.workspace, cardId)),
    ),
  }),
  operation({
    name: 'add_card',
    route: 'POST /workspaces/:workspaceId/cards',
    status: 201,
    description: 'Makes a card.',
    permission,
    input: within({ ...content.shape, frontText: z.string() }),
    output: citingCard,
    run: inWorkspace(async (opened, given) => {
      const source = await sourceFinder(opened, opened.caller)(given.sourceRef);
      return describeCitingCard(opened, await addCard(opened, opened.workspace, { ...given, source }));
    }),
  }),
  operation({
    name: 'change_card',
    route: 'PATCH /workspaces/:workspaceId/cards/:cardId',
    description: 'Edits or suspends a card. Its schedule stays as it is.',
    permission,
    input: within({ cardId: uuid, ...content.shape }),
    output: citingCard,
    run: inWorkspace(async (opened, given) => {
      const source = await sourceFinder(opened, opened.caller)(given.sourceRef);
      return describeCitingCard(opened, await changeCard(opened, opened.workspace, given.cardId, { ...given, source }));
    }),
  }),
  operation({
    name: 'change_cards',
    route: 'PATCH /workspaces/:workspaceId/cards',
    description: 'Tags, untags, suspends or resumes many cards at once.',
    permission,
    input: within({
      cardIds,
      addTags: tagList.optional(),
      removeTags: tagList.optional(),
      suspended: z.boolean().optional(),
    }),
    output: counted,
    run: inWorkspace(async (opened, change) => ({
      count: await changeCards(opened, opened.workspace, change.cardIds, change),
    })),
  }),
  operation({
    name: 'list_tags',
    route: 'GET /workspaces/:workspaceId/tags',
    description: 'Lists the tags in use, with how many cards have each.',
    permission,
    input: within({}),
    output: z.object({ tags: z.array(z.object({ tag: z.string(), cardCount: z.int() })) }),
    run: inWorkspace(async ({ db, workspace }) => ({ tags: await listTags(db, workspace) })),
  }),
] as const;
