import type { Caller } from '../../access/caller.js';
import { type Binned, fillBin } from '../../cards/bin.js';
import type { Card, Source } from '../../cards/card.js';
import { CARDS_AT_ONCE, loadCards } from '../../cards/card-rows.js';
import { addToCounter, type Edit, editWorkspace } from '../../cards/edit.js';
import { recordMedia } from '../../cards/files/media.js';
import { withFreeKeys } from '../../cards/import-keys.js';
import { replaceCards } from '../../cards/store.js';
import type { Workspace } from '../../cards/workspaces.js';
import { type Address, formatPassage, parseAddress } from '../../library/address.js';
import { batches } from '../../platform/database/database.js';
import type { Platform } from '../../platform/platform.js';
import { idsOf, missingRecords, placeIds } from './ids.js';
import type { Archive } from './open.js';
import type { LibraryIds } from './read-library.js';
import type { Archived } from './records.js';

/** A card outlives its source, so it may name a memory or an item that the archive lacks. Those are placed too. */
async function sourceMover({ db, workspace }: Edit, library: LibraryIds, cards: Card[]) {
  const sources = cards.flatMap(({ source }) => source ?? []);
  const memoryIds = sources.map(({ memoryId }) => memoryId);
  const itemIds = sources
    .map(({ ref }) => parseAddress(ref) as Address)
    .flatMap((to) => ('itemId' in to ? to.itemId : []));
  const memory = await placeIds(db, workspace.owner_id, 'memory', memoryIds);
  const item = await placeIds(db, workspace.owner_id, 'item', itemIds);
  return (source: Source): Source => {
    const memoryId = library.memories.get(source.memoryId) ?? memory(source.memoryId).id;
    const to = parseAddress(source.ref) as Address;
    const ref =
      'itemId' in to ? (library.items.get(to.itemId) ?? item(to.itemId).id) : formatPassage({ ...to, memoryId });
    return { ...source, memoryId, ref };
  };
}

/** A card that the account has stays as it is, but takes the archive's schedule if it was reviewed later there. */
async function catchUpSchedules(edit: Edit, cards: Card[]) {
  const { db, workspace } = edit;
  const place = await placeIds(db, workspace.owner_id, 'card', idsOf(cards));
  const schedules = new Map(cards.flatMap(({ id, schedule }) => (place(id).present ? [[place(id).id, schedule]] : [])));
  const behind = (await loadCards(db, workspace, [...schedules.keys()])).filter(
    ({ id, schedule }) => (schedules.get(id)?.lastReviewedAt ?? 0) > (schedule.lastReviewedAt ?? 0),
  );
  await replaceCards(
    edit,
    behind,
    behind.map((card) => ({ ...card, schedule: schedules.get(card.id) ?? card.schedule })),
  );
}

async function addCards(edit: Edit, library: LibraryIds, archived: Archived<'cards'>[]) {
  const { db, workspace } = edit;
  await catchUpSchedules(edit, archived);
  const fresh = await missingRecords(db, workspace.owner_id, 'card', archived);
  const move = await sourceMover(edit, library, fresh);
  const live: Card[] = [];
  const binned: Binned[] = [];
  for (const { workspace_id: _, deleted_at, ...given } of fresh) {
    const card = { ...given, source: given.source && move(given.source) };
    if (deleted_at === null) live.push(card);
    else binned.push({ card, deletedAt: deleted_at });
  }
  await fillBin(edit, binned);
  await replaceCards(edit, [], await withFreeKeys(edit, live));
  return live.length;
}

async function addReviews(edit: Edit, archived: Archived<'review_events'>[]) {
  const { db, workspace } = edit;
  const fresh = await missingRecords(db, workspace.owner_id, 'review', archived);
  if (!fresh.length) return 0;
  const cardIds = fresh.map(({ card_id }) => card_id);
  const card = await placeIds(db, workspace.owner_id, 'card', cardIds);
  const added = await db
    .insertInto('review_events')
    .values(fresh.map((event) => ({ ...event, workspace_id: workspace.id, card_id: card(event.card_id).id })))
    .onConflict((conflict) => conflict.columns(['workspace_id', 'client_event_id', 'replica_id']).doNothing())
    .returning('id')
    .execute();
  await addToCounter(edit, 'event_count', added.length);
  return added.length;
}

/** A record whose file is not in the archive is left out. */
async function readMedia({ db }: Platform, ownerId: string, archive: Archive) {
  const sizes = new Map(archive.files.filter(({ area }) => area === 'media').map(({ hash, size }) => [hash, size]));
  for await (const part of archive.read('media')) {
    const rows = part.flatMap((row) => {
      const size = sizes.get(row.hash);
      return size === undefined ? [] : { ...row, size };
    });
    await recordMedia(db, ownerId, rows);
  }
}

export async function readCards(
  platform: Platform,
  { ownerId }: Caller,
  archive: Archive,
  { workspaces, library }: { workspaces: Map<string, Workspace>; library: LibraryIds },
) {
  /** In short edits, so that other writers never wait long. Gives the sum of what they added. */
  async function inEdits<Row extends { workspace_id: string }>(
    parts: AsyncIterable<Row[]>,
    add: (edit: Edit, rows: Row[]) => Promise<number>,
  ) {
    let added = 0;
    for await (const part of parts) {
      for (const id of new Set(part.map((row) => row.workspace_id))) {
        const rows = part.filter((row) => row.workspace_id === id);
        for (const batch of batches(rows, CARDS_AT_ONCE)) {
          added += await editWorkspace(platform, workspaces.get(id) as Workspace, (edit) => add(edit, batch));
        }
      }
    }
    return added;
  }
  await readMedia(platform, ownerId, archive);
  return {
    cards: await inEdits(archive.read('cards'), (edit, rows) => addCards(edit, library, rows)),
    reviews: await inEdits(archive.read('review_events'), addReviews),
  };
}
