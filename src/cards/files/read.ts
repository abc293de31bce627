import { readFile } from 'node:fs/promises';
import { isZip } from '../../platform/zip.js';
import { Incoming, type Reading } from './incoming.js';

/** Runs in a thread. Turns a file of any kind into a parcel, and gives what else it found. */
export async function readCardFile(reading: Reading) {
  const bytes = await readFile(reading.path);
  const incoming = new Incoming(reading);
  if (isZip(bytes)) await (await import('./anki/read.js')).readAnki(bytes, incoming);
  else (await import('./csv/read.js')).readCsv(bytes, incoming);
  return incoming.finish();
}
