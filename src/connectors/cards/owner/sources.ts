import { z } from 'zod';
import { cardsByPage, cardsOfPage } from '../../../cards/coverage.js';
import { operation } from '../../operation.js';
import { byId, id, ordinal } from '../../owner/shapes.js';
import { card, describeCard, permission } from './shapes.js';

export const sourceOperations = [
  operation({
    name: 'count_cards_by_page',
    route: 'GET /memories/:id/cards',
    description: 'Counts the cards, of every workspace, that cite each page of a memory.',
    permission,
    input: byId,
    output: z.object({
      total: z.int(),
      pages: z.array(z.object({ page: z.int(), cards: z.int() })),
      pagesWithoutCards: z.array(z.int()),
    }),
    run: ({ db }, owner, { id }) => cardsByPage(db, owner, id),
  }),
  operation({
    name: 'list_cards_of_page',
    route: 'GET /memories/:id/cards/:page',
    description: 'Lists the cards, of every workspace, that cite one page of a memory.',
    permission,
    input: z.strictObject({ id, page: ordinal }),
    output: z.object({ cards: z.array(card.extend({ workspaceId: z.string() })) }),
    async run({ db }, owner, { id, page }) {
      const found = await cardsOfPage(db, owner, id, page);
      return { cards: found.map(({ workspaceId, card }) => ({ ...describeCard(card), workspaceId })) };
    },
  }),
] as const;
