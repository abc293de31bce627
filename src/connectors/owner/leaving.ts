import { z } from 'zod';
import { findAccount } from '../../access/accounts.js';
import { type Caller, may } from '../../access/caller.js';
import { MAX_ARCHIVE_BYTES } from '../../care/archive/limits.js';
import { deleteAccount } from '../../care/deletion.js';
import { iso } from '../../platform/clock.js';
import { LembraError } from '../../platform/errors.js';
import { OutgoingFile, ReceivedFile } from '../../platform/files/transfer.js';
import { operation } from '../operation.js';

/** An archive is the whole account, and an operation names one permission. */
function requireCardsToo(caller: Caller) {
  if (may(caller, 'cards:write')) return;
  throw new LembraError(
    'forbidden',
    "An account's archive needs a key that may change both the library and the cards.",
  );
}

/** An account's archive, and its deletion. */
export const leavingOperations = [
  operation({
    name: 'export_account',
    route: 'GET /account/archive',
    description: 'The whole account as a .tar.gz: originals, items as Markdown and JSON, cards, media and reviews.',
    permission: 'library:write',
    input: z.strictObject({}),
    output: z.instanceof(OutgoingFile),
    async run(services, owner) {
      requireCardsToo(owner);
      const { writeArchive } = await import('../../care/archive/write.js');
      const name = `lembra-${iso(services.clock()).slice(0, 10)}.tar.gz`;
      return new OutgoingFile(name, 'application/gzip', async () => writeArchive(services, owner));
    },
  }),
  operation({
    name: 'import_account',
    route: 'POST /account/archive',
    description: 'Adds what an archive has and the account lacks, and counts it. Importing twice adds nothing.',
    permission: 'library:write',
    mostBytes: MAX_ARCHIVE_BYTES,
    input: z.strictObject({
      file: z.instanceof(ReceivedFile, { error: 'send the archive as a part of a multipart form' }),
    }),
    output: z.object({ memories: z.int(), items: z.int(), cards: z.int(), reviews: z.int() }),
    async run(services, owner, { file }) {
      requireCardsToo(owner);
      return (await import('../../care/archive/read.js')).readArchive(services, owner, file.path);
    },
  }),
  operation({
    name: 'delete_account',
    route: 'POST /account/delete',
    description: 'Deletes the account and all that it has, for good.',
    permission: 'owner',
    input: z.strictObject({ email: z.string().describe("The account's own address, to confirm") }),
    output: z.object({ deleted: z.literal(true) }),
    async run(services, { ownerId }, { email }) {
      const account = await findAccount(services.db, email);
      if (account?.id !== ownerId) throw new LembraError('invalid_argument', "That is not this account's address.");
      await deleteAccount(services, account);
      return { deleted: true as const };
    },
  }),
] as const;
