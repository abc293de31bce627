import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LembraError } from '../errors.js';
import { randomId } from '../ids.js';
import { MAX_FILE_BYTES, sizeInWords } from '../limits.js';
import type { Settings } from '../settings.js';
import { type FileArea, type FileStore, fileKey } from './store.js';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const scratchFolder = ({ dataDir }: Settings) => join(dataDir, 'scratch');

/** An unused path beside the stored files. */
export async function scratchPath(settings: Settings) {
  await mkdir(scratchFolder(settings), { recursive: true, mode: 0o700 });
  return join(scratchFolder(settings), randomId());
}

/** Lends `work` a path beside the stored files, and removes whatever it leaves there. */
export async function withScratch<Result>(settings: Settings, work: (path: string) => Promise<Result>) {
  const path = await scratchPath(settings);
  return work(path).finally(() => rm(path, { force: true, recursive: true }));
}

/** Writes a stream to a local file, hashing it on the way. */
export async function spool(bytes: Bytes, path: string, mostBytes = MAX_FILE_BYTES) {
  const hash = createHash('sha256');
  let size = 0;
  async function* measured() {
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > mostBytes) throw fileTooLarge(mostBytes);
      hash.update(chunk);
      yield chunk;
    }
  }
  await pipeline(measured, createWriteStream(path, { mode: 0o600 }));
  return { hash: hash.digest('hex'), size };
}

export const fileTooLarge = (mostBytes = MAX_FILE_BYTES) =>
  new LembraError('too_large', `The file is larger than the limit of ${sizeInWords(mostBytes)}. Split it into parts.`);

/** Stores bytes under their SHA-256. */
export function saveFile(
  { settings, files }: { settings: Settings; files: FileStore },
  ownerId: string,
  area: FileArea,
  bytes: Bytes,
) {
  return withScratch(settings, async (path) => {
    const saved = await spool(bytes, path);
    await files.put(fileKey(ownerId, area, saved.hash), path);
    return saved;
  });
}

/** A whole file, in memory that threads share rather than copy. */
export async function loadFile(files: FileStore, key: string): Promise<Uint8Array> {
  const bytes = new Uint8Array(new SharedArrayBuffer((await files.size(key)) ?? 0));
  let filled = 0;
  for await (const chunk of await files.read(key)) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}
