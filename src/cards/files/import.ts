import { mkdir } from 'node:fs/promises';
import { among, batches, type Database } from '../../platform/database/database.js';
import { withScratch } from '../../platform/files/save.js';
import type { ReceivedFile } from '../../platform/files/transfer.js';
import type { Platform } from '../../platform/platform.js';
import { addWholeCards } from '../bulk.js';
import { loadCards } from '../card-rows.js';
import { insertDecks, listDecks } from '../decks.js';
import { editWorkspace } from '../edit.js';
import { takenImportKeys } from '../import-keys.js';
import { sortKey, tagName, tagSet } from '../spelling.js';
import { keepExamPlans } from '../tuning/exams.js';
import { schedulerSettings, type Workspace } from '../workspaces.js';
import { exportedId, textKey } from './identity.js';
import type { IncomingCard } from './incoming.js';
import { storeMedia } from './media.js';
import { type DeckFilter, FILE_SECONDS, readBatches } from './parcel.js';
import type { readCardFile } from './read.js';

/** A deck that selects the same cards as one here is not added, so it may be renamed between two imports. */
function addDecks(platform: Platform, workspace: Workspace, decks: DeckFilter[]) {
  const filter = ({ tags }: DeckFilter) => tagSet(tags.map(tagName));
  return editWorkspace(platform, workspace, async (edit) => {
    const known = new Set((await listDecks(edit.db, workspace)).map(filter));
    const fresh = decks.filter((deck) => !known.has(filter(deck)));
    for (const batch of batches(fresh, 100)) await insertDecks(edit, batch);
  });
}

/** How many cards of the workspace have the same text as each of these. */
async function countTwins(db: Database, { id }: Workspace, cards: IncomingCard[]) {
  const fronts = cards.map(({ frontText }) => sortKey(frontText));
  const backs = cards.map(({ backText }) => backText);
  const rows = await db
    .selectFrom('cards')
    .select(['front_text', 'back_text'])
    .where('workspace_id', '=', id)
    .where(among(db, 'front_text_key', fronts))
    .where(among(db, 'back_text', backs))
    .execute();
  const twins = new Map<string, number>();
  for (const key of rows.map((row) => textKey(row.front_text, row.back_text)))
    twins.set(key, (twins.get(key) ?? 0) + 1);
  return ({ frontText, backText }: IncomingCard) => twins.get(textKey(frontText, backText)) ?? 0;
}

/** Without the cards that were imported before, or were exported from this workspace, or have their text here. */
async function withoutKnown(db: Database, workspace: Workspace, cards: IncomingCard[]) {
  const taken = await takenImportKeys(db, workspace, cards);
  const exportedIds = cards.flatMap(({ importKey }) => exportedId(importKey) ?? []);
  const originals = await loadCards(db, workspace, exportedIds);
  const ids = new Set<string | undefined>(originals.map(({ id }) => id));
  const unknown = cards.filter(({ importKey }) => !taken.has(importKey) && !ids.has(exportedId(importKey)));
  const byText = unknown.filter(({ copy }) => copy !== undefined);
  const twins = await countTwins(db, workspace, byText);
  return unknown.filter((card) => card.copy === undefined || twins(card) <= card.copy);
}

/** The whole file is read before anything is written. An import that stops midway is finished by running it again. */
export const importCardFile = (platform: Platform, workspace: Workspace, { path, name }: ReceivedFile) =>
  withScratch(platform.settings, async (folder) => {
    await mkdir(folder);
    const reading = { path, name, folder, now: platform.clock(), settings: schedulerSettings(workspace) };
    const { leftOut, losses, decks, media } = await platform.threads.run<typeof readCardFile>(
      'src/cards/files/read.js',
      'readCardFile',
      reading,
      { seconds: FILE_SECONDS },
    );
    await storeMedia(platform, workspace.owner_id, folder, media);
    await addDecks(platform, workspace, decks);
    let [imported, duplicates, reviews] = [0, 0, 0];
    for await (const batch of readBatches<IncomingCard>(folder)) {
      const cards = await withoutKnown(platform.db, workspace, batch);
      const added = await addWholeCards(platform, workspace, cards);
      imported += added.cards;
      duplicates += batch.length - added.cards;
      reviews += added.reviews;
    }
    if (imported) await keepExamPlans(platform, workspace);
    return { imported, skipped: duplicates + leftOut, duplicates, reviews, losses };
  });
