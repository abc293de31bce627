import { type UnzipFileFilter, unzipSync } from 'fflate';
import { LembraError } from './errors.js';
import { MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES, sizeInWords } from './limits.js';

export const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 9) < 9;

/**
 * The names and unpacked sizes of an archive's entries, with nothing unpacked. An archive over the limits is refused.
 * A name is the file's own word: never use it as a path.
 */
export function listZip(bytes: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  let [entries, total] = [0, 0];
  unzip(bytes, ({ name, size, originalSize, compression }) => {
    sizes.set(name, compression ? originalSize : size);
    total += sizes.get(name) ?? 0;
    if (++entries > MAX_ARCHIVE_ENTRIES)
      throw tooLarge(`has more than ${MAX_ARCHIVE_ENTRIES.toLocaleString('en')} entries`);
    if (total > MAX_UNPACKED_BYTES) throw tooLarge(`unpacks to more than ${sizeInWords(MAX_UNPACKED_BYTES)}`);
    return false;
  });
  return sizes;
}

/**
 * Unpacks the wanted entries, if they come to no more than `maxBytes`. None grows past the size that it declares.
 * Each call goes through the whole directory, so ask for many entries at once.
 */
export function readZip(
  bytes: Uint8Array,
  wanted: (name: string) => boolean,
  maxBytes = MAX_UNPACKED_BYTES,
): Map<string, Uint8Array> {
  const total = [...listZip(bytes)].reduce((sum, [name, size]) => sum + (wanted(name) ? size : 0), 0);
  if (total > maxBytes) throw tooLarge(`has contents that unpack to more than ${sizeInWords(maxBytes)}`);
  return new Map(Object.entries(unzip(bytes, ({ name }) => wanted(name))));
}

const tooLarge = (fault: string) => new LembraError('too_large', `This archive ${fault}, which is the limit.`);

function unzip(bytes: Uint8Array, filter: UnzipFileFilter) {
  try {
    return unzipSync(bytes, { filter });
  } catch (cause) {
    if (cause instanceof LembraError) throw cause;
    const message = 'This file is a damaged, incomplete or locked archive. Download or save it again.';
    throw new LembraError('damaged_file', message, { cause });
  }
}
