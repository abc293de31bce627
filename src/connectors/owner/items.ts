import { z } from 'zod';
import { addItem, changeItem, listItems, MAX_ITEM_TEXT, requireItem } from '../../library/items.js';
import { ITEM_TYPES } from '../../platform/database/tables/library.js';
import { operation } from '../operation.js';
import { settleIndex } from '../services.js';
import { byId, citation, id, nothing, ordinal, span } from './shapes.js';

const permission = 'library:write';
const type = z.enum(ITEM_TYPES);
const text = z.string().trim().normalize('NFC').max(MAX_ITEM_TEXT);

const item = z.object({
  id: z.string(),
  memoryId: z.string(),
  title: z.string(),
  type,
  text: z.string(),
  highlight: z.string().optional(),
  revision: z.int().nullable(),
  page: z.int().nullable(),
  span: span.nullable(),
  done: z.boolean(),
  createdAt: z.string(),
  citation,
});

export const createItem = operation({
  name: 'create_item',
  route: 'POST /items',
  status: 201,
  description: 'Adds a note, idea, doubt or action to a memory, one of its pages, or a passage of that page.',
  permission,
  input: z.strictObject({
    memoryId: id,
    type: type.default('note'),
    text,
    page: ordinal.optional(),
    revision: ordinal.optional(),
    span: span.optional(),
  }),
  output: item,
  async run(services, owner, given) {
    const added = await addItem(services, owner, given);
    await settleIndex(services, added.memoryId);
    return added;
  },
});

export const itemOperations = [
  operation({
    name: 'list_items',
    route: 'GET /items',
    description: 'Lists items across the library, newest first.',
    permission,
    input: z.strictObject({
      memoryId: id.optional(),
      type: type.optional(),
      done: z.boolean().optional(),
      cursor: id.optional(),
      limit: z.int().min(1).max(500).default(50),
    }),
    output: z.object({ items: z.array(item), nextCursor: z.string().nullable() }),
    count: ({ items }) => items.length,
    run: listItems,
  }),
  createItem,
  operation({
    name: 'edit_item',
    route: 'PATCH /items/:id',
    description: 'Edits an item, or ticks it off.',
    permission,
    input: z.strictObject({ id, type: type.optional(), text: text.optional(), done: z.boolean().optional() }),
    output: item,
    async run(services, owner, { id, ...change }) {
      await settleIndex(services, (await changeItem(services, owner, id, change)).memoryId);
      return requireItem(services, owner, id);
    },
  }),
  operation({
    name: 'delete_item',
    route: 'DELETE /items/:id',
    description: 'Deletes an item.',
    permission,
    input: byId,
    output: nothing,
    async run(services, owner, { id }) {
      await settleIndex(services, (await changeItem(services, owner, id, null)).memoryId);
      return {};
    },
  }),
] as const;
