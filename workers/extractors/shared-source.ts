import { setImmediate } from 'node:timers/promises';
import type { Source } from './extraction.js';

const STEP_BYTES = 16 * 1024 * 1024;

/** The source in memory that threads share, so that no task copies it. */
export async function sharedSource(source: Source): Promise<Source> {
  if (source.bytes.buffer instanceof SharedArrayBuffer) return source;
  const bytes = new Uint8Array(new SharedArrayBuffer(source.bytes.length));
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    if (at) await setImmediate();
    bytes.set(source.bytes.subarray(at, at + STEP_BYTES), at);
  }
  return { ...source, bytes };
}
