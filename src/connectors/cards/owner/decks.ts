import { z } from 'zod';
import { type Deck, deleteDecks, insertDecks, listDecks, requireDeck, updateDecks } from '../../../cards/decks.js';
import { editWorkspace } from '../../../cards/edit.js';
import { deckQueue, queueCounts } from '../../../cards/queue.js';
import { keepExamPlans } from '../../../cards/tuning/exams.js';
import { isoOrNull } from '../../../platform/clock.js';
import { operation } from '../../operation.js';
import { nothing } from '../../owner/shapes.js';
import { inWorkspace, type Opened, uuid } from '../arguments.js';
import { permission, within } from './shapes.js';

export const counts = z.object({
  due: z.int(),
  new: z.int().describe("Within what is left of today's limit"),
  total: z.int().describe('Suspended cards included'),
});

const tags = z.array(z.string());
const deck = counts.extend({ id: z.string(), name: z.string(), tags, examAt: z.string().nullable() });

const describe = async ({ db, clock, workspace }: Opened, { id, name, tags, examAt }: Deck) => ({
  ...{ id, name, tags, examAt: isoOrNull(examAt) },
  ...(await queueCounts(db, workspace, deckQueue({ tags }), clock())),
});

const describeById = async (opened: Opened, id: string) =>
  describe(opened, await requireDeck(opened.db, opened.workspace, id));

export const deckOperations = [
  operation({
    name: 'list_decks',
    route: 'GET /workspaces/:workspaceId/decks',
    description: 'Lists the decks by name, with the counts of each and of the whole workspace.',
    permission,
    input: within({}),
    output: z.object({ decks: z.array(deck), all: counts }),
    run: inWorkspace(async (opened) => {
      const { db, clock, workspace } = opened;
      const decks = [];
      for (const each of await listDecks(db, workspace)) decks.push(await describe(opened, each));
      return { decks, all: await queueCounts(db, workspace, undefined, clock()) };
    }),
  }),
  operation({
    name: 'add_deck',
    route: 'POST /workspaces/:workspaceId/decks',
    status: 201,
    description: 'Saves a tag filter as a deck. With no tags it covers every card.',
    permission,
    input: within({ name: z.string(), tags: tags.optional() }),
    output: deck,
    run: inWorkspace(async (opened, given) => {
      const [id = ''] = await editWorkspace(opened, opened.workspace, (edit) => insertDecks(edit, [given]));
      return describeById(opened, id);
    }),
  }),
  operation({
    name: 'change_deck',
    route: 'PATCH /workspaces/:workspaceId/decks/:deckId',
    description: 'Renames a deck, or replaces its tags.',
    permission,
    input: within({ deckId: uuid, name: z.string().optional(), tags: tags.optional() }),
    output: deck,
    run: inWorkspace(async (opened, change) => {
      await editWorkspace(opened, opened.workspace, (edit) => updateDecks(edit, [change.deckId], change));
      if (change.tags) await keepExamPlans(opened, opened.workspace);
      return describeById(opened, change.deckId);
    }),
  }),
  operation({
    name: 'delete_deck',
    route: 'DELETE /workspaces/:workspaceId/decks/:deckId',
    description: 'Deletes a deck. Its cards stay.',
    permission,
    input: within({ deckId: uuid }),
    output: nothing,
    run: inWorkspace(async (opened, { deckId }) => {
      await requireDeck(opened.db, opened.workspace, deckId);
      await keepExamPlans(opened, opened.workspace, () =>
        editWorkspace(opened, opened.workspace, (edit) => deleteDecks(edit, [deckId])),
      );
      return {};
    }),
  }),
] as const;
