import { z } from 'zod';
import type { Caller } from '../../access/caller.js';
import { MAX_COLLECTION_NAME } from '../../library/collections.js';
import { type Accepted, importAgain, importFile, importLink } from '../../library/imports.js';
import { getMemory, MAX_TITLE } from '../../library/memories.js';
import { ReceivedFile, receiveFile } from '../../platform/files/transfer.js';
import { operation } from '../operation.js';
import type { Services } from '../services.js';
import { describeMemory, id, memory } from './shapes.js';

const file = z.instanceof(ReceivedFile, { error: 'send the file as a part of a multipart form' });
const password = z.string().max(1000).optional().describe("A locked PDF's. It is not kept");
const link = z.string().trim().min(1).max(8000);
const options = {
  title: z.string().trim().min(1).max(MAX_TITLE).optional(),
  collection: z.string().trim().min(1).max(MAX_COLLECTION_NAME).optional().describe('Its name; made if need be'),
};
const accepting = {
  permission: 'library:write',
  status: 202,
  output: z.object({ memory, duplicate: z.boolean() }),
} as const;

const answer = async ({ db }: Services, owner: Caller, { memoryId, duplicate }: Accepted) => ({
  memory: describeMemory(await getMemory(db, owner, memoryId)),
  duplicate,
});

export const importOperations = [
  operation({
    ...accepting,
    name: 'import_file',
    route: 'POST /imports/file',
    description: 'Accepts a file. Follow its progress at /memories/{id}.',
    input: z.strictObject({
      file,
      ...options,
      password,
      url: link.optional().describe('The link that the file stands for, such as the video of a caption file'),
    }),
    run: async (services, owner, { file, ...rest }) =>
      answer(services, owner, await importFile(services, owner, file, rest)),
  }),
  operation({
    ...accepting,
    name: 'import_link',
    route: 'POST /imports/link',
    description: 'Accepts the link of a page, a file, a YouTube video or a playlist.',
    input: z.strictObject({ url: link, ...options, password }),
    run: async (services, owner, { url, ...rest }) =>
      answer(services, owner, await importLink(services, owner, url, rest)),
  }),
  operation({
    ...accepting,
    name: 'import_text',
    route: 'POST /imports/text',
    description: 'Accepts a typed text. Without a title, its first line is the title.',
    input: z.strictObject({ text: z.string().trim().min(1), ...options }),
    async run(services, owner, { text, title = /.{1,80}/u.exec(text)?.[0], collection }) {
      // The byte order mark leaves no doubt about the encoding.
      const typed = { name: 'text.txt', bytes: [Buffer.from(`\uFEFF${text}`)] };
      const accepted = await receiveFile(services.settings, typed, (file) =>
        importFile(services, owner, file, { title, collection }),
      );
      return answer(services, owner, accepted);
    },
  }),
  operation({
    ...accepting,
    name: 'import_again',
    route: 'POST /memories/:id/retry',
    description: 'Tries a failed import again, or fetches a link anew. Items move to their passages in the new text.',
    input: z.strictObject({ id, password }),
    async run(services, owner, { id, password }) {
      await importAgain(services, owner, id, { password });
      return answer(services, owner, { memoryId: id, duplicate: false });
    },
  }),
  operation({
    ...accepting,
    name: 'replace_file',
    route: 'PUT /memories/:id/file',
    description:
      "Replaces a memory's file with a new edition, or gives a video its captions. Items move to their passages.",
    input: z.strictObject({ id, file, password }),
    async run(services, owner, { id, ...given }) {
      await importAgain(services, owner, id, given);
      return answer(services, owner, { memoryId: id, duplicate: false });
    },
  }),
] as const;
