import { z } from 'zod';
import {
  changeMembers,
  deleteCollection,
  ensureCollection,
  listCollections,
  MAX_COLLECTION_NAME,
  renameCollection,
} from '../../library/collections.js';
import { operation } from '../operation.js';
import { byId, collection, id, nothing } from './shapes.js';

const permission = 'library:write';
const name = z.string().trim().min(1).max(MAX_COLLECTION_NAME);
const ids = z.array(id).max(10_000).optional();

export const collectionOperations = [
  operation({
    name: 'list_collections',
    route: 'GET /collections',
    description: 'Lists the collections, with how many memories each has.',
    permission,
    input: z.strictObject({}),
    output: z.object({ collections: z.array(collection.extend({ memories: z.int() })) }),
    run: async ({ db }, owner) => ({ collections: await listCollections(db, owner) }),
  }),
  operation({
    name: 'create_collection',
    route: 'POST /collections',
    description: 'Gives the collection of that name, made if need be.',
    permission,
    input: z.strictObject({ name }),
    output: collection,
    run: (services, owner, { name }) => ensureCollection(services, owner, name),
  }),
  operation({
    name: 'rename_collection',
    route: 'PATCH /collections/:id',
    description: 'Renames a collection.',
    permission,
    input: z.strictObject({ id, name }),
    output: collection,
    run: ({ db }, owner, { id, name }) => renameCollection(db, owner, id, name),
  }),
  operation({
    name: 'delete_collection',
    route: 'DELETE /collections/:id',
    description: 'Deletes a collection. Its memories stay in the library.',
    permission,
    input: byId,
    output: nothing,
    run: ({ db }, owner, { id }) => deleteCollection(db, owner, id).then(() => ({})),
  }),
  operation({
    name: 'change_collection_members',
    route: 'POST /collections/:id/members',
    description:
      'Adds memories to a collection, or takes them out. Credentials scoped to it follow at their next call.',
    permission,
    input: z.strictObject({ id, add: ids, remove: ids }),
    output: nothing,
    run: ({ db }, owner, { id, ...change }) => changeMembers(db, owner, id, change).then(() => ({})),
  }),
] as const;
