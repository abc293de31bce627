import { access, constants, open, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { LembraError } from '../platform/errors.js';
import { fileTooLarge } from '../platform/files/save.js';
import { type ReceivedFile, receiveFile } from '../platform/files/transfer.js';
import { MAX_FILE_BYTES } from '../platform/limits.js';
import type { Settings } from '../platform/settings.js';

const REASONS: Record<string, string> = {
  ENOENT: 'No such file or folder. A link must start with http:// or https://.',
  EACCES: 'Permission to read it is denied.',
};

export function unreadable(cause: NodeJS.ErrnoException): never {
  throw new LembraError('not_found', REASONS[cause.code ?? ''] ?? `It cannot be read (${cause.code}).`, { cause });
}

/** Refuses a file that is over the limit before any of it is read. */
export async function checkFile(path: string, mostBytes = MAX_FILE_BYTES) {
  const found = await stat(path).catch(unreadable);
  if (found.isDirectory()) throw new LembraError('not_found', 'It is a folder, where a file was expected.');
  if (found.size > mostBytes) throw fileTooLarge(mostBytes);
}

export async function withLocalFile<Result>(
  settings: Settings,
  path: string,
  work: (file: ReceivedFile) => Promise<Result>,
) {
  await checkFile(path);
  const bytes = (await open(path).catch(unreadable)).createReadStream({ highWaterMark: 1 << 20 });
  return receiveFile(settings, { name: path, bytes }, work);
}

/** Refuses a path that cannot be written before the work that would fill it. */
export async function checkTarget(path: string) {
  await access(dirname(path), constants.W_OK).catch((cause) => {
    throw new LembraError('not_found', `${path} cannot be written (${cause.code}). Check its folder.`, { cause });
  });
}
