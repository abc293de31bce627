import type { Writing } from './parcel.js';

/** Runs in a thread. */
export async function writeCardFile(writing: Writing) {
  if (writing.format === 'apkg') await (await import('./anki/write.js')).writeAnki(writing);
  else await (await import('./csv/write.js')).writeCsv(writing);
}
