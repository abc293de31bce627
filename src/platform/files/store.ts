import type { Readable } from 'node:stream';
import { LembraError } from '../errors.js';

export interface StoredFile {
  key: string;
  modifiedAt: number;
}

/** Where bytes are kept. Keys are `OWNER/AREA/NAME`, made of ids and hashes alone: see `fileKey`. */
export interface FileStore {
  /** Takes over a local file. It is durable under `key` when this returns. */
  put(key: string, path: string): Promise<void>;
  /** `end` is inclusive. A missing file is `not_found`. */
  read(key: string, range?: { start: number; end: number }): Promise<Readable>;
  size(key: string): Promise<number | undefined>;
  remove(key: string): Promise<void>;
  /** `prefix` is empty, `OWNER/` or `OWNER/AREA/`. */
  list(prefix: string): AsyncIterable<StoredFile>;
}

export const missingFile = () => new LembraError('not_found', 'The stored file is missing. Import it again.');

/** `originals` are imported files, `media` the images and sound of cards, `pads` see `library/passwords.ts`. */
export type FileArea = 'originals' | 'media' | 'pads';

export const fileKey = (ownerId: string, area: FileArea, hash: string) => `${ownerId}/${area}/${hash}`;
