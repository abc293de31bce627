import { MAX_ARCHIVE_BYTES } from '../care/archive/limits.js';
import { readArchive } from '../care/archive/read.js';
import { writeArchive } from '../care/archive/write.js';
import { saveWhole } from '../care/bundle.js';
import { deleteAccount } from '../care/deletion.js';
import { chooseAccount } from '../connectors/accounts.js';
import { LembraError } from '../platform/errors.js';
import { checkFile, checkTarget } from './files.js';
import { type Options, print } from './output.js';
import { asUser, withServices } from './session.js';

export const exportAccount = (flags: Options, file: string) =>
  asUser(flags, async (services, owner) => {
    await checkTarget(file);
    await saveWhole(writeArchive(services, owner), file);
    print(flags, { file }, `Wrote ${file}, a .tar.gz file.`);
  });

export const importAccount = (flags: Options, file: string) =>
  asUser(flags, async (services, owner) => {
    await checkFile(file, MAX_ARCHIVE_BYTES);
    const added = await readArchive(services, owner, file);
    const { memories, items, cards, reviews } = added;
    print(flags, added, `Added ${memories} memories, ${items} items, ${cards} cards and ${reviews} reviews.`);
  });

export const deleteUser = (flags: Options & { yes?: boolean }, email: string) =>
  withServices(async (services) => {
    const account = await chooseAccount(services, email);
    if (!flags.yes)
      throw new LembraError('invalid_argument', `This deletes all of ${email} for good. Add --yes to go on.`);
    const { finished } = await deleteAccount(services, account);
    const rest = finished ? '' : ' A worker, or "lembra doctor --repair", removes the rest of its files and index.';
    print(flags, { ...account, finished }, `Deleted the account ${account.email}.${rest}`);
  });
