import { stat } from 'node:fs/promises';
import { backUp } from '../care/backup.js';
import { restoreBackup } from '../care/restore.js';
import { asLembraError } from '../platform/errors.js';
import { sizeInWords } from '../platform/limits.js';
import { reindex } from '../search/maintenance.js';
import { checkFile, checkTarget } from './files.js';
import { type Options, print, tell } from './output.js';
import { withServices } from './session.js';

export const backup = (flags: Options, file: string) =>
  withServices(async (services) => {
    await checkTarget(file);
    const { rows, files } = await backUp(services, file);
    const { size } = await stat(file);
    print(
      flags,
      { file, rows, files, size },
      `Wrote ${rows} records and ${files} files to ${file} (${sizeInWords(size)}).`,
    );
  });

export const restore = (flags: Options, file: string) =>
  withServices(async (services) => {
    await checkFile(file, Number.POSITIVE_INFINITY);
    const { rows } = await restoreBackup(services, file);
    tell('The records and files are in place. Building the index.');
    const indexed = await reindex(services).then(
      () => true,
      (error) => (asLembraError(error).code === 'unavailable' ? false : Promise.reject(error)),
    );
    const rest = indexed ? '' : ' The search engine is away: a worker builds the index when it is back.';
    print(
      flags,
      { rows, indexed },
      `Restored ${rows} records. Everybody signs in again; tokens and keys still work.${rest}`,
    );
  });
