import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { batchFile, batchLine, readBatches } from '../../../src/cards/files/parcel.js';
import { readCardFile } from '../../../src/cards/files/read.js';
import { writeCardFile } from '../../../src/cards/files/write.js';

export const NOW = Date.UTC(2025, 0, 1, 15);
export const SETTINGS = {
  desiredRetention: 0.9,
  learningStepsMinutes: [1, 10],
  relearningStepsMinutes: [10],
  maximumIntervalDays: 36_500,
  enableFuzz: true,
  weights: null,
};

async function inFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'lembra-cards-'));
  return work({ folder, path: join(folder, 'file'), name: 'Cards', now: NOW, settings: SETTINGS }).finally(() =>
    rmSync(folder, { recursive: true }),
  );
}

/** What an import finds in a file, with no installation around it. */
export const read = (content) =>
  inFolder(async (reading) => {
    writeFileSync(reading.path, content);
    const found = await readCardFile(reading);
    const cards = [];
    for await (const batch of readBatches(reading.folder)) cards.push(...batch);
    return { ...found, cards };
  });

export const written = (format, cards) =>
  inFolder(async (writing) => {
    writeFileSync(batchFile(writing.folder), batchLine(cards));
    await writeCardFile({ ...writing, format, timeZone: 'America/Sao_Paulo', decks: [], media: [] });
    return readFileSync(writing.path);
  });
