import type { Selectable } from 'kysely';
import { among, type Database, type Tables } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { distinctTags, filled } from './card.js';
import type { Edit } from './edit.js';
import { nextId } from './ids.js';
import { spell, spellTags, tagName } from './spelling.js';
import type { Workspace } from './workspaces.js';

/** A saved tag filter. It holds no cards, so changing or deleting it touches none. */
export interface Deck {
  id: string;
  name: string;
  tags: string[];
  examAt: number | null;
  createdAt: number;
  updatedAt: number;
}

export type DeckChange = Partial<Pick<Deck, 'name' | 'tags' | 'examAt'>>;

const toDeck = (row: Selectable<Tables['decks']>): Deck => ({
  id: row.id,
  name: row.name,
  tags: JSON.parse(row.tags),
  examAt: row.exam_at,
  createdAt: row.created_at,
  updatedAt: row.updated_at,
});

const columns = ({ name, tags, examAt }: DeckChange) => ({
  ...(name !== undefined && spell('name', filled('The name of a deck', name))),
  ...(tags && spellTags(distinctTags(tags.map((tag) => filled('A tag of a deck', tag))))),
  exam_at: examAt,
});

const decksOf = (db: Database, { id }: Workspace) => db.selectFrom('decks').selectAll().where('workspace_id', '=', id);

export const listDecks = async (db: Database, workspace: Workspace) =>
  (await decksOf(db, workspace).orderBy('name_key').orderBy('id').execute()).map(toDeck);

export async function requireDeck(db: Database, workspace: Workspace, id: string) {
  const row = await decksOf(db, workspace).where('id', '=', id).executeTakeFirst();
  if (row) return toDeck(row);
  throw new LembraError('not_found', 'No such deck in this workspace. List them with SELECT * FROM decks.');
}

/** Gives their ids, in order. */
export async function insertDecks({ db, clock, workspace }: Edit, decks: DeckChange[]) {
  const now = clock();
  const rows = decks.map(({ name = '', tags = [], examAt = null }) => ({
    ...columns({ name, tags, examAt }),
    id: nextId(),
    workspace_id: workspace.id,
    version: workspace.version,
    created_at: now,
    updated_at: now,
  })) as Selectable<Tables['decks']>[];
  if (rows.length) await db.insertInto('decks').values(rows).execute();
  return rows.map(({ id }) => id);
}

export async function updateDecks({ db, clock, workspace }: Edit, ids: string[], change: DeckChange) {
  const update = db.updateTable('decks').set({ ...columns(change), version: workspace.version, updated_at: clock() });
  await update
    .where('workspace_id', '=', workspace.id)
    .where(among(db, 'id', ids))
    .execute();
}

export async function deleteDecks({ db, workspace }: Edit, ids: string[]) {
  await db
    .deleteFrom('decks')
    .where('workspace_id', '=', workspace.id)
    .where(among(db, 'id', ids))
    .execute();
}

/** The exams still to come, soonest first, each with the tags of its deck. */
export async function comingExams(db: Database, workspace: Workspace, now: number) {
  const rows = await decksOf(db, workspace).where('exam_at', '>', now).orderBy('exam_at').orderBy('id').execute();
  return rows.map(toDeck).map(({ examAt, tags }) => ({ at: examAt as number, tags }));
}

/** Whether a card with `cardTags` is in a deck. */
export function covers({ tags }: Pick<Deck, 'tags'>, cardTags: string[]) {
  const names = new Set(cardTags.map(tagName));
  return !tags.length || tags.some((tag) => names.has(tagName(tag)));
}
