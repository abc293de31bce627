import { z } from 'zod';
import { emptyBin, listBin, restoreCards } from '../../../cards/bin.js';
import { deleteCards } from '../../../cards/changes.js';
import { editWorkspace } from '../../../cards/edit.js';
import { iso } from '../../../platform/clock.js';
import { operation } from '../../operation.js';
import { inWorkspace, toCursor } from '../arguments.js';
import { card, cardIds, counted, describeCard, paged, permission, within } from './shapes.js';

export const binOperations = [
  operation({
    name: 'delete_cards',
    route: 'POST /workspaces/:workspaceId/bin',
    description: 'Moves cards to the bin.',
    permission,
    input: within({ cardIds }),
    output: counted,
    run: inWorkspace(async (opened, { cardIds }) => ({ count: await deleteCards(opened, opened.workspace, cardIds) })),
  }),
  operation({
    name: 'list_deleted_cards',
    route: 'GET /workspaces/:workspaceId/bin',
    description: 'Lists the cards that the owner or an assistant deleted, latest first.',
    permission,
    input: within(paged),
    output: z.object({ cards: z.array(card.extend({ deletedAt: z.string() })), nextCursor: z.string().nullable() }),
    run: inWorkspace(async ({ db, workspace }, { limit, cursor }) => {
      const { cards, next } = await listBin(db, workspace, limit, cursor);
      const described = cards.map((binned) => ({ ...describeCard(binned.card), deletedAt: iso(binned.deletedAt) }));
      return { cards: described, nextCursor: toCursor(next) };
    }),
  }),
  operation({
    name: 'restore_cards',
    route: 'POST /workspaces/:workspaceId/bin/restore',
    description: 'Puts cards back, with their schedules and history.',
    permission,
    input: within({ cardIds }),
    output: counted,
    run: inWorkspace(async (opened, { cardIds }) => ({
      count: await editWorkspace(opened, opened.workspace, (edit) => restoreCards(edit, cardIds)),
    })),
  }),
  operation({
    name: 'empty_card_bin',
    route: 'DELETE /workspaces/:workspaceId/bin',
    description: 'Deletes the cards in the bin for good.',
    permission,
    input: within({}),
    output: counted,
    run: inWorkspace(async ({ db, workspace }) => ({ count: await emptyBin(db, workspace) })),
  }),
] as const;
