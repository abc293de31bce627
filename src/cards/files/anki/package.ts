import { fileTypeFromBuffer } from 'file-type';
import { Decompress } from 'fzstd';
import { z } from 'zod';
import { LembraError } from '../../../platform/errors.js';
import { MAX_UNPACKED_BYTES, sizeInWords } from '../../../platform/limits.js';
import { listZip, readZip } from '../../../platform/zip.js';
import { readMessage } from './protobuf.js';

/** Newest first: an older one beside it only tells people to upgrade Anki. */
const COLLECTIONS = ['collection.anki21b', 'collection.anki21', 'collection.anki2'];
const MEDIA_BYTES_AT_ONCE = 128 * 2 ** 20;
const SVG = /^\s*(<[?!][^>]*>\s*)*<svg[\s>]/;

async function mediaType(bytes: Uint8Array) {
  const { mime = '' } = (await fileTypeFromBuffer(bytes).catch(() => undefined)) ?? {};
  if (/^(image|audio|video)\//.test(mime)) return mime;
  if (mime === 'application/ogg') return 'audio/ogg';
  return SVG.test(new TextDecoder().decode(bytes.subarray(0, 4096))) ? 'image/svg+xml' : undefined;
}

/** Undoes zstd, for files that together stay within the limit of an archive. */
function expander() {
  let total = 0;
  return (bytes: Uint8Array) => {
    const chunks: Uint8Array[] = [];
    new Decompress((chunk) => {
      total += chunk.length;
      if (total > MAX_UNPACKED_BYTES) {
        throw new LembraError(
          'too_large',
          `This package unpacks to more than ${sizeInWords(MAX_UNPACKED_BYTES)}, which is the limit.`,
        );
      }
      chunks.push(chunk);
    }).push(bytes, true);
    return Buffer.concat(chunks);
  };
}

/** An .apkg or .colpkg: a zip of a SQLite collection, numbered media files, and a list of their names. */
export function openPackage(archive: Uint8Array) {
  const sizes = listZip(archive);
  const collection = COLLECTIONS.find((name) => sizes.has(name));
  if (!collection) {
    const advice = sizes.has('xl/workbook.xml') || sizes.has('content.xml') ? ' Save a spreadsheet as CSV first.' : '';
    throw new LembraError('unknown_format', `This archive is no Anki package.${advice}`);
  }
  const current = collection === COLLECTIONS[0];
  const expand = current ? expander() : (bytes: Uint8Array) => bytes;
  const entry = (name: string) => expand(readZip(archive, (each) => each === name).get(name) ?? new Uint8Array());

  function mediaNames(): [entry: string, name: string][] {
    if (!sizes.get('media')) return [];
    const list = entry('media');
    if (current)
      return readMessage(list)
        .repeated(1)
        .map((file, index) => [String(index), readMessage(file).text(1)]);
    return Object.entries(z.record(z.string(), z.string()).parse(JSON.parse(new TextDecoder().decode(list))));
  }

  async function* media() {
    const names = mediaNames();
    while (names.length) {
      let room = MEDIA_BYTES_AT_ONCE;
      const group = new Map<string, string>();
      while (room > 0 && names.length) {
        const [key, name] = names.pop() as [string, string];
        group.set(key, name);
        room -= sizes.get(key) ?? 0;
      }
      for (const [key, packed] of readZip(archive, (each) => group.has(each))) {
        const bytes = expand(packed);
        yield { name: group.get(key) as string, bytes, type: await mediaType(bytes) };
      }
    }
  }
  return { collection: () => entry(collection), media };
}
