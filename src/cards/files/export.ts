import { createWriteStream } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LembraError } from '../../platform/errors.js';
import { withScratch } from '../../platform/files/save.js';
import { fileKey } from '../../platform/files/store.js';
import { OutgoingFile } from '../../platform/files/transfer.js';
import { MAX_UNPACKED_BYTES, sizeInWords } from '../../platform/limits.js';
import type { Platform } from '../../platform/platform.js';
import { wholeCards } from '../bulk.js';
import { listDecks, requireDeck } from '../decks.js';
import { schedulerSettings, type Workspace } from '../workspaces.js';
import { findMedia } from './media.js';
import { batchFile, batchLine, type CardFormat, FILE_SECONDS, linkedHashes } from './parcel.js';
import type { writeCardFile } from './write.js';

const MEDIA_TYPES = {
  apkg: 'application/octet-stream',
  csv: 'text/csv; charset=utf-8',
  tsv: 'text/tab-separated-values; charset=utf-8',
};
/** A plain zip archive counts its entries in 16 bits. */
const MOST_MEDIA_FILES = 65_000;

async function packMedia({ db, files }: Platform, ownerId: string, folder: string, hashes: string[]) {
  const media = await findMedia(db, ownerId, hashes);
  if (media.length > MOST_MEDIA_FILES || media.reduce((sum, { size }) => sum + size, 0) > MAX_UNPACKED_BYTES) {
    const limit = `${MOST_MEDIA_FILES.toLocaleString('en')} images and sounds, or ${sizeInWords(MAX_UNPACKED_BYTES)} of them`;
    throw new LembraError('too_large', `A package holds at most ${limit}. Export one deck at a time.`);
  }
  for (const { hash } of media) {
    await pipeline(await files.read(fileKey(ownerId, 'media', hash)), createWriteStream(join(folder, hash)));
  }
  return media;
}

/** The file must be opened, once: it is only a handle on what has been removed from the disk. */
export const exportCardFile = (
  platform: Platform,
  workspace: Workspace,
  { format, deckId }: { format: CardFormat; deckId?: string },
) =>
  withScratch(platform.settings, async (folder) => {
    const { db, clock, threads } = platform;
    await mkdir(folder);
    const deck = deckId ? await requireDeck(db, workspace, deckId) : undefined;
    const hashes = new Set<string>();
    let exported = 0;
    await pipeline(
      async function* () {
        for await (const cards of wholeCards(db, workspace, deck?.tags)) {
          exported += cards.length;
          for (const card of cards) for (const hash of linkedHashes(card.frontText + card.backText)) hashes.add(hash);
          yield batchLine(cards);
        }
      },
      createWriteStream(batchFile(folder)),
    );

    const { name } = deck ?? workspace;
    const writing = {
      format,
      folder,
      path: join(folder, 'export'),
      name,
      now: clock(),
      timeZone: workspace.time_zone,
      settings: schedulerSettings(workspace),
      decks: (deck ? [deck] : await listDecks(db, workspace)).map(({ name, tags }) => ({ name, tags })),
      media: format === 'apkg' ? await packMedia(platform, workspace.owner_id, folder, [...hashes]) : [],
    };
    await threads.run<typeof writeCardFile>('src/cards/files/write.js', 'writeCardFile', writing, {
      seconds: FILE_SECONDS,
    });
    const handle = await open(writing.path);
    return {
      exported,
      file: new OutgoingFile(`${name}.${format}`, MEDIA_TYPES[format], async () => handle.createReadStream()),
    };
  });
