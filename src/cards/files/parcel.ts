import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import type { SchedulerSettings } from '../schedule.js';

/*
 * Cards pass between the server and a thread as a parcel: a scratch folder with one batch of cards on each line of
 * a file, and each image or sound under its hash. Neither side then holds a whole deck in memory.
 */

export const CARD_FORMATS = ['apkg', 'csv', 'tsv'] as const;
export type CardFormat = (typeof CARD_FORMATS)[number];

/** The longest that a thread may take to read or write one file. */
export const FILE_SECONDS = 1800;

export interface DeckFilter {
  name: string;
  tags: string[];
}

export interface MediaFile {
  hash: string;
  name: string;
  media_type: string;
  size: number;
}

export const batchFile = (folder: string) => join(folder, 'cards.jsonl');
export const batchLine = (cards: object[]) => `${JSON.stringify(cards)}\n`;

export async function* readBatches<Each>(folder: string): AsyncGenerator<Each[]> {
  // Not readline, which reads on while its consumer waits.
  let rest = '';
  for await (const chunk of createReadStream(batchFile(folder), 'utf8') as AsyncIterable<string>) {
    const [first = '', ...others] = chunk.split('\n');
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}

const MEDIA_PATH = '/api/v1/media/';
const MEDIA_LINKS = new RegExp(`${MEDIA_PATH}([0-9a-f]{64})`, 'g');

export const mediaLink = (hash: string) => MEDIA_PATH + hash;
export const linkedHashes = (text: string) => Array.from(text.matchAll(MEDIA_LINKS), ([, hash = '']) => hash);

/** A parcel to be written as a file, at `path`. */
export interface Writing {
  format: CardFormat;
  folder: string;
  path: string;
  /** Of the workspace, or of the one deck. */
  name: string;
  now: number;
  timeZone: string;
  settings: SchedulerSettings;
  decks: DeckFilter[];
  media: MediaFile[];
}
