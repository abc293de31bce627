import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';

const SAMPLE_BYTES = 32 * 1024;

/** Bytes as text, for every format. Valid UTF-8 is taken as such, whatever a stale or quoted label says. */
export function decode(bytes: Uint8Array, contentType?: string): string {
  // A copy, since the decoders do not all take memory that threads share.
  return decodeBuffer(Buffer.from(bytes), {
    transportLayerEncodingLabel: contentType?.match(/charset=["']?([\w-]+)/i)?.[1],
    ...(isUtf8(bytes)
      ? { userEncoding: 'utf-8' }
      : { defaultEncoding: detect(bytes.subarray(0, SAMPLE_BYTES)) ?? undefined }),
  });
}
