import { LembraError } from '../../../src/platform/errors.js';
import { MAX_PIXELS } from '../../../src/platform/limits.js';
import type { Extraction, Source } from '../extraction.js';
import { damaged } from '../refusals.js';

/** A photo is one page, which waits for OCR. */
export function read({ bytes }: Source, mediaType: string): Extraction {
  if (pixelCount(bytes, mediaType) > MAX_PIXELS) {
    throw new LembraError('too_large', `This picture has more than ${MAX_PIXELS / 1e6} megapixels. Scale it down.`);
  }
  return { kind: 'document', mediaType, pages: [{ text: '', needsOcr: true }] };
}

/** From the header: decoding takes memory outside the thread's cap, so the size must be known before it. */
function pixelCount(bytes: Uint8Array, mediaType: string) {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    if (mediaType === 'image/png') return file.readUInt32BE(16) * file.readUInt32BE(20);
    return mediaType === 'image/webp' ? webpPixels(file) : jpegPixels(file);
  } catch (cause) {
    throw damaged('picture', cause);
  }
}

function webpPixels(file: Buffer) {
  const coding = file.toString('latin1', 12, 16);
  if (coding === 'VP8X') return (file.readUIntLE(24, 3) + 1) * (file.readUIntLE(27, 3) + 1);
  if (coding === 'VP8 ') return (file.readUInt16LE(26) & 0x3fff) * (file.readUInt16LE(28) & 0x3fff);
  const sides = file.readUInt32LE(21);
  return ((sides & 0x3fff) + 1) * (((sides >> 14) & 0x3fff) + 1);
}

function jpegPixels(file: Buffer) {
  // Reading past the end throws, which ends the walk through a file that has no frame.
  for (let at = 2; ; ) {
    while (file.readUInt8(at) !== 0xff) at++;
    const marker = file.readUInt8(at + 1);
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (startsFrame) return file.readUInt16BE(at + 5) * file.readUInt16BE(at + 7);
    at += marker === 0xff ? 1 : 2 + file.readUInt16BE(at + 2);
  }
}
