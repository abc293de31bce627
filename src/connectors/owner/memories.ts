import { z } from 'zod';
import type { Caller } from '../../access/caller.js';
import { BIN_DAYS, binMemory, emptyBin, restoreMemory } from '../../library/bin.js';
import { editMemory, getMemory, listMemories, MAX_TITLE } from '../../library/memories.js';
import { originalOf } from '../../library/originals.js';
import { SOURCES, STATUSES } from '../../platform/database/tables/library.js';
import { OutgoingFile } from '../../platform/files/transfer.js';
import { operation } from '../operation.js';
import { type Services, settleIndex } from '../services.js';
import { byId, describeMemory, id, memory, ordinal } from './shapes.js';

const permission = 'library:write';

async function settled(services: Services, owner: Caller, id: string) {
  await settleIndex(services, id);
  return describeMemory(await getMemory(services.db, owner, id));
}

export const removeMemory = operation({
  name: 'remove_memory',
  route: 'DELETE /memories/:id',
  description: `Moves a memory to the bin, where it stays for ${BIN_DAYS} days.`,
  permission,
  input: byId,
  output: memory,
  run: (services, owner, { id }) => binMemory(services, owner, id).then(() => settled(services, owner, id)),
});

export const restoreFromBin = operation({
  name: 'restore_memory',
  route: 'POST /memories/:id/restore',
  description: 'Takes a memory out of the bin, with its items.',
  permission,
  input: byId,
  output: memory,
  run: (services, owner, { id }) => restoreMemory(services, owner, id).then(() => settled(services, owner, id)),
});

export const memoryOperations = [
  operation({
    name: 'list_memories',
    route: 'GET /memories',
    description: 'Lists the library or the bin, with the state of each import.',
    permission,
    input: z.strictObject({
      view: z.enum(['library', 'readable', 'bin']).default('library'),
      query: z.string().max(1000).optional().describe('Words of the title'),
      ids: z.array(id).max(200).optional(),
      collectionId: id.optional(),
      source: z.enum(SOURCES).optional(),
      statuses: z.array(z.enum(STATUSES)).optional(),
      order: z.enum(['newest', 'collection']).optional(),
      cursor: id.optional(),
      limit: z.int().min(1).max(200).default(100),
    }),
    output: z.object({ memories: z.array(memory), total: z.int(), nextCursor: z.string().nullable() }),
    count: ({ memories }) => memories.length,
    async run({ db }, owner, filter) {
      const found = await listMemories(db, owner, filter);
      return { ...found, memories: found.memories.map(describeMemory) };
    },
  }),
  operation({
    name: 'get_memory',
    route: 'GET /memories/:id',
    description: 'One memory, with the progress of its import or the reason why it failed.',
    permission,
    input: byId,
    output: memory,
    run: async ({ db }, owner, { id }) => describeMemory(await getMemory(db, owner, id)),
  }),
  operation({
    name: 'edit_memory',
    route: 'PATCH /memories/:id',
    description: 'Renames a memory, or corrects its printed page numbers.',
    permission,
    input: z.strictObject({
      id,
      title: z.string().trim().min(1).max(MAX_TITLE).optional(),
      firstPrintedPage: z
        .int()
        .min(-100_000)
        .max(100_000)
        .nullable()
        .optional()
        .describe(
          'The physical page that is printed "1": 0 or less for an extract. Null gives back the file\'s own numbers',
        ),
    }),
    output: memory,
    run: (services, owner, { id, ...change }) =>
      editMemory(services, owner, id, change).then(() => settled(services, owner, id)),
  }),
  removeMemory,
  restoreFromBin,
  operation({
    name: 'empty_bin',
    route: 'DELETE /bin',
    description: 'Deletes for good one memory of the bin, or all of them.',
    permission,
    input: z.strictObject({ id: id.optional() }),
    output: z.object({ deleted: z.int() }),
    run: async (services, owner, { id }) => ({ deleted: await emptyBin(services, owner, id) }),
  }),
  operation({
    name: 'download_original',
    route: 'GET /memories/:id/original',
    description: 'The imported file, as an attachment. Takes a Range header.',
    permission,
    input: z.strictObject({ id, revision: ordinal.optional() }),
    output: z.instanceof(OutgoingFile),
    run: (services, owner, { id, revision }) => originalOf(services, owner, id, revision),
  }),
] as const;
