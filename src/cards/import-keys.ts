import { among, type Database } from '../platform/database/database.js';
import type { Card } from './card.js';
import type { Edit } from './edit.js';
import type { Workspace } from './workspaces.js';

/** Those of these cards' import keys that cards of the workspace have. */
export async function takenImportKeys(db: Database, { id }: Workspace, cards: Card[]) {
  const keys = cards.flatMap(({ importKey }) => importKey ?? []);
  const imported = db.selectFrom('cards').select('import_key').where('workspace_id', '=', id);
  const rows = await imported.where(among(db, 'import_key', keys)).execute();
  return new Set(rows.map(({ import_key }) => import_key));
}

/** Gives a test, for each of these cards in turn, of whether it may have its key: no other card has taken that. */
export async function keyClaimer({ db, workspace }: Edit, cards: Card[]) {
  const taken = await takenImportKeys(db, workspace, cards);
  return ({ importKey }: Card) => importKey === null || (!taken.has(importKey) && taken.add(importKey));
}

/** For cards that return. One that was imported again meanwhile leaves its key to that copy. */
export async function withFreeKeys(edit: Edit, cards: Card[]) {
  const claim = await keyClaimer(edit, cards);
  return cards.map((card) => (claim(card) ? card : { ...card, importKey: null }));
}
