import { isAscii, isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';

const SAMPLE_BYTES = 32 * 1024;
/** Other scripts have bytes beyond ASCII side by side. Portuguese and English seldom do, but for `çã` and `çõ`. */
const FOREIGN_PAIR = /(?!ç[ãõ]|Ç[ÃÕ])[\x80-\xff]{2}/;

/** From a few lone accents chardet guesses at random, and `nº` comes out as `nş`. */
const guess = (sample: Buffer) => (FOREIGN_PAIR.test(sample.toString('latin1')) && detect(sample)) || 'windows-1252';

/** Bytes as text, for every format. Accents in valid UTF-8 are taken as such, whatever a stale or quoted label says. */
export function decode(bytes: Uint8Array, contentType?: string): string {
  // A copy, since the decoders do not all take memory that threads share.
  return decodeBuffer(Buffer.from(bytes), {
    transportLayerEncodingLabel: contentType?.match(/charset=["']?([\w-]+)/i)?.[1],
    ...(isUtf8(bytes) && !isAscii(bytes)
      ? { userEncoding: 'utf-8' }
      : { defaultEncoding: guess(Buffer.from(bytes.subarray(0, SAMPLE_BYTES))) }),
  });
}
