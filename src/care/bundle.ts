import { createReadStream, createWriteStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { pipeline as pipe } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { LembraError } from '../platform/errors.js';
import type { Bytes } from '../platform/files/save.js';
import type { FileStore } from '../platform/files/store.js';
import { randomId } from '../platform/ids.js';
import { sizeInWords } from '../platform/limits.js';

/** One file of a backup or an account's archive. Both are `.tar.gz`, written and read as streams. */
export interface Entry {
  path: string;
  size: number;
  bytes: Bytes;
}

const BLOCK = 512;
const PART_CHARACTERS = 1 << 20;

export function textEntry(path: string, text: string): Entry {
  const bytes = Buffer.from(text);
  return { path, size: bytes.length, bytes: [bytes] };
}

/** Rows as JSON Lines. Tar wants each size beforehand, so they go in numbered parts. */
export async function* lineEntries(folder: string, batches: AsyncIterable<object[]> | Iterable<object[]>) {
  let [text, parts] = ['', 0];
  const part = () => textEntry(`${folder}/${String(++parts).padStart(7, '0')}.jsonl`, text);
  for await (const rows of batches) {
    for (const row of rows) {
      text += `${JSON.stringify(row)}\n`;
      if (text.length < PART_CHARACTERS) continue;
      yield part();
      text = '';
    }
  }
  if (text) yield part();
}

/** Nothing, if the store has no such file. */
export async function* storedEntry(files: FileStore, key: string, path: string): AsyncIterable<Entry> {
  const size = await files.size(key);
  if (size === undefined) return;
  const bytes = await files.read(key);
  try {
    yield { path, size, bytes };
  } finally {
    bytes.destroy();
  }
}

export function pack(entries: AsyncIterable<Entry>): Readable {
  async function* blocks() {
    const { Header, Pax } = await import('tar');
    for await (const { path, size, bytes } of entries) {
      const header = new Header({ path, size, type: 'File', mode: 0o600, mtime: new Date() });
      const block = Buffer.alloc(BLOCK);
      if (header.encode(block)) yield new Pax({ path, size }).encode();
      yield block;
      yield* bytes;
      if (size % BLOCK) yield Buffer.alloc(BLOCK - (size % BLOCK));
    }
    yield Buffer.alloc(2 * BLOCK);
  }
  // A failure reaches the reader through the last stream.
  const zip = createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 1 << 18 });
  return pipeline(Readable.from(blocks(), { objectMode: false }), zip, () => {});
}

/** `path` gets the whole stream, synced to disk, or stays as it was. */
export async function saveWhole(stream: Readable, path: string) {
  const partial = `${path}.${randomId(6)}.partial`;
  try {
    await pipe(stream, createWriteStream(partial, { mode: 0o600, flush: true }));
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

export const damaged = (fault: string, cause?: unknown) =>
  new LembraError('damaged_file', `The file is damaged, or is not one that Lembra wrote: ${fault}.`, { cause });

/** Some browsers take the gzip off a download. */
async function openTar(path: string): Promise<Readable> {
  const handle = await open(path);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0).finally(() => handle.close());
  const file = createReadStream(path, { highWaterMark: 1 << 18 });
  return buffer.readUInt16BE() === 0x1f8b ? pipeline(file, createGunzip({ chunkSize: 1 << 18 }), () => {}) : file;
}

/** Each file's heading, followed by its bytes. */
async function* pieces(path: string, mostBytes: number) {
  const { Parser } = await import('tar');
  const found: (Omit<Entry, 'bytes'> | Buffer)[] = [];
  let [whole, total] = [false, 0];
  // The ratio refuses a second layer of compression, whose output would go uncounted.
  const parser = new Parser({ strict: true, maxDecompressionRatio: 0 });
  parser.on('eof', () => {
    whole = true;
  });
  parser.on('entry', (entry) => {
    if (entry.type !== 'File') return entry.resume();
    found.push({ path: entry.path, size: entry.size });
    entry.on('data', (chunk: Buffer) => found.push(chunk));
  });
  try {
    for await (const chunk of await openTar(path)) {
      total += chunk.length;
      if (total > mostBytes) throw new LembraError('too_large', `It unpacks to more than ${sizeInWords(mostBytes)}.`);
      parser.write(chunk);
      yield* found.splice(0);
    }
  } catch (cause) {
    if (cause instanceof LembraError || (cause as NodeJS.ErrnoException).syscall) throw cause;
    throw damaged('it cannot be unpacked', cause);
  }
  if (!whole) throw damaged('it is cut short');
}

/** The plain files of a bundle, in order. Whatever is left unread of one is skipped. Ends only if all was whole. */
export async function* unpack(path: string, mostBytes = Number.POSITIVE_INFINITY): AsyncGenerator<Entry, undefined> {
  const source = pieces(path, mostBytes);
  async function* bytesOf(size: number) {
    for (let left = size; left > 0; ) {
      const { value } = await source.next();
      if (!Buffer.isBuffer(value)) throw damaged('it is cut short');
      left -= value.length;
      yield value;
    }
  }
  for await (const piece of source) if (!Buffer.isBuffer(piece)) yield { ...piece, bytes: bytesOf(piece.size) };
}

export async function readLines(bytes: Bytes): Promise<unknown[]> {
  const lines = (await readText(Readable.from(bytes))).split('\n');
  try {
    return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
  } catch (cause) {
    throw damaged('a record is not JSON', cause);
  }
}
