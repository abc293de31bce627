import { rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { type RawBuilder, sql } from 'kysely';
import type { Caller } from '../../access/caller.js';
import type { Card } from '../../cards/card.js';
import { cardPages } from '../../cards/card-rows.js';
import { inBatches } from '../../cards/paging.js';
import { type Workspace, workspacesOf } from '../../cards/workspaces.js';
import { uploadOf } from '../../library/imports.js';
import { owned } from '../../library/memories.js';
import { iso } from '../../platform/clock.js';
import type { Database } from '../../platform/database/database.js';
import { scratchPath } from '../../platform/files/save.js';
import { fileKey } from '../../platform/files/store.js';
import { VERSION } from '../../platform/package.js';
import type { Platform } from '../../platform/platform.js';
import { clip } from '../../platform/text.js';
import { type Entry, lineEntries, pack, saveWhole, storedEntry, textEntry, unpack } from '../bundle.js';
import { fromSnapshot, untyped } from '../tables.js';
import { itemsAsMarkdown, README } from './markdown.js';
import { ARCHIVE_MANIFEST, ARCHIVE_ROOT, ARCHIVE_VERSION, type Kind, RECORDS } from './records.js';

/** A name that any system can unpack, made unique by an id. */
function fileName(name: string, id: string, extension = /^\.\w{1,8}$/.exec(extname(name))?.[0] ?? '') {
  const stem = name.endsWith(extension) ? name.slice(0, name.length - extension.length) : name;
  const safe = clip(stem.replace(/[^\p{L}\p{M}\p{N}_,()-]+/gu, ' '), 60).trim();
  return `${safe} ${id.slice(0, 12)}${extension}`.trim();
}

/**
 * For each kind that is a table: conditions that between them select the account's rows, and the columns that order
 * the rows of each. A kind with many rows has one condition for each parent, so that an index can page through them.
 */
async function selections(db: Database, owner: Caller) {
  const mine = sql`owner_id = ${owner.ownerId}`;
  const live = sql`${mine} and status <> 'forwarded'`;
  const memories = await owned(db, owner).select('id').where('status', '<>', 'forwarded').orderBy('id').execute();
  const workspaces = await workspacesOf(db, owner.ownerId).select('id').orderBy('id').execute();
  const ofMemories = memories.map(({ id }) => sql`memory_id = ${id}`);
  const ofWorkspaces = workspaces.map(({ id }) => sql`workspace_id = ${id}`);
  const saved = sql`exists (select 1 from revisions r where r.memory_id = pages.memory_id and r.number = pages.revision)`;
  return {
    memories: [[live], 'created_at', 'id'],
    revisions: [ofMemories, 'number'],
    pages: [ofMemories.map((ofMemory) => sql`${ofMemory} and ${saved}`), 'revision', 'number'],
    items: [[mine], 'created_at', 'id'],
    collections: [[mine], 'id'],
    collection_members: [
      [sql`memory_id in (select id from memories where ${live})`],
      'collection_id',
      'position',
      'memory_id',
    ],
    media: [[mine], 'hash'],
    workspaces: [[mine], 'created_at', 'id'],
    decks: [ofWorkspaces, 'created_at', 'id'],
    review_events: [ofWorkspaces, 'reviewed_at', 'id'],
  } as const satisfies Record<Exclude<Kind, 'cards'>, unknown>;
}

async function* rowsOf(db: Database, kind: Kind, conditions: readonly RawBuilder<unknown>[], key: string[]) {
  const rows = untyped(db).selectFrom(kind).select(Object.keys(RECORDS[kind].shape));
  for (const condition of conditions) yield* inBatches(rows.where(condition.$castTo<boolean>()), key);
}

async function* cardsOf(db: Database, ownerId: string) {
  for (const workspace of await workspacesOf(db, ownerId).selectAll().execute()) {
    const placed = (card: Card, deleted_at: number | null) => ({ ...card, workspace_id: workspace.id, deleted_at });
    for await (const cards of cardPages(db, workspace as Workspace)) yield cards.map((card) => placed(card, null));
    const bin = db.selectFrom('binned_cards').selectAll().where('workspace_id', '=', workspace.id);
    for await (const rows of inBatches(bin, ['deleted_at', 'id'])) {
      yield rows.map(({ card, deleted_at }) => placed(JSON.parse(card), deleted_at));
    }
  }
}

/** The account's stored files, each with its path in the archive. */
async function filesOf(db: Database, owner: Caller) {
  const revisions = owned(db, owner).innerJoin('revisions', 'memory_id', 'memories.id');
  const areas = {
    originals: [
      ...(await owned(db, owner).select('upload').execute()).flatMap((row) => uploadOf(row) ?? []),
      ...(await revisions.select(['file_hash as hash', 'file_name as name']).execute()),
    ],
    media: await db.selectFrom('media').select(['hash', 'name']).where('owner_id', '=', owner.ownerId).execute(),
  };
  return new Map(
    (['originals', 'media'] as const).flatMap((area) =>
      areas[area].map(({ hash, name }) => [fileKey(owner.ownerId, area, hash), `${area}/${fileName(name, hash)}`]),
    ),
  );
}

async function* entriesOf({ db, files, settings, clock }: Platform, owner: Caller): AsyncIterable<Entry> {
  const manifest = { version: ARCHIVE_VERSION, release: VERSION, createdAt: iso(clock()) };
  yield textEntry(ARCHIVE_MANIFEST, JSON.stringify(manifest));
  yield textEntry('README.md', README);
  let stored = new Map<string, string>();

  async function* records(tx: Database) {
    for (const [kind, [conditions, ...key]] of Object.entries(await selections(tx, owner))) {
      yield* lineEntries(`records/${kind}`, rowsOf(tx, kind as Kind, conditions, key));
    }
    yield* lineEntries('records/cards', cardsOf(tx, owner.ownerId));
    const noted = owned(tx, owner).where(sql<boolean>`exists (select 1 from items where memory_id = memories.id)`);
    for (const memory of await noted.select(['id', 'title', 'origin']).where('deleted_at', 'is', null).execute()) {
      const markdown = await itemsAsMarkdown({ db: tx, settings }, owner, memory);
      yield textEntry(`notes/${fileName(memory.title, memory.id, '.md')}`, markdown);
    }
    stored = await filesOf(tx, owner);
  }

  // By way of the disk, so that a slow download holds no connection to the database.
  const scratch = await scratchPath(settings);
  try {
    await saveWhole(pack(fromSnapshot(db, records)), scratch);
    yield* unpack(scratch);
  } finally {
    await rm(scratch, { force: true });
  }
  for (const [key, path] of stored) yield* storedEntry(files, key, path);
}

/** All that an account has but its credentials and audit, as a `.tar.gz`. */
export function writeArchive(platform: Platform, owner: Caller) {
  async function* inFolder() {
    for await (const entry of entriesOf(platform, owner)) yield { ...entry, path: `${ARCHIVE_ROOT}/${entry.path}` };
  }
  return pack(inFolder());
}
