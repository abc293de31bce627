import type { Readable } from 'node:stream';
import type { Settings } from '../settings.js';
import { type Bytes, spool, withScratch } from './save.js';

/** The last part of a path, as text that any database takes. */
export const plainFileName = (path: string) =>
  (path.split(/[/\\]/).findLast(Boolean) ?? '')
    .replace(/\p{Cc}/gu, '')
    .normalize('NFC')
    .slice(-255)
    .toWellFormed();

/** A file that a caller sent, waiting on this machine's disk. Being a class, it cannot be forged in JSON. */
export class ReceivedFile {
  readonly name: string;

  constructor(
    name: string,
    readonly path: string,
    readonly hash: string,
    readonly size: number,
  ) {
    this.name = plainFileName(name) || 'file';
  }
}

/** Lends `work` the bytes as a file on disk, until it ends. */
export function receiveFile<Result>(
  settings: Settings,
  { name, bytes }: { name: string; bytes: Bytes },
  work: (file: ReceivedFile) => Promise<Result>,
) {
  return withScratch(settings, async (path) => {
    const { hash, size } = await spool(bytes, path);
    return work(new ReceivedFile(name, path, hash, size));
  });
}

/** A file for a caller to download. With a `size`, it can be read in ranges. */
export class OutgoingFile {
  constructor(
    readonly name: string,
    readonly mediaType: string,
    readonly open: (range?: { start: number; end: number }) => Promise<Readable>,
    readonly size?: number,
  ) {}
}
