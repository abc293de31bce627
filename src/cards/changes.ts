import { batches } from '../platform/database/database.js';
import { binCards } from './bin.js';
import { type Card, type Content, edited, newCard } from './card.js';
import { CARDS_AT_ONCE, loadCards, requireCard } from './card-rows.js';
import { type Edit, editWorkspace } from './edit.js';
import { tagName } from './spelling.js';
import { replaceCards } from './store.js';
import type { Store, Workspace } from './workspaces.js';

export const addCard = (store: Store, workspace: Workspace, content: Partial<Content>) =>
  editWorkspace(store, workspace, async (edit) => {
    const card = newCard(content, edit.clock());
    await replaceCards(edit, [], [card]);
    return card;
  });

export const changeCard = (store: Store, workspace: Workspace, id: string, change: Partial<Content>) =>
  editWorkspace(store, workspace, async (edit) => {
    const before = await requireCard(edit.db, workspace, id);
    const after = edited(before, change, edit.clock());
    await replaceCards(edit, [before], [after]);
    return after;
  });

/** One transaction over those of the ids that are cards of the workspace. Gives how many there were. */
const withEach = (
  store: Store,
  workspace: Workspace,
  ids: string[],
  work: (edit: Edit, cards: Card[]) => Promise<void>,
) =>
  editWorkspace(store, workspace, async (edit) => {
    let count = 0;
    for (const batch of batches([...new Set(ids)], CARDS_AT_ONCE)) {
      const cards = await loadCards(edit.db, workspace, batch);
      await work(edit, cards);
      count += cards.length;
    }
    return count;
  });

export const deleteCards = (store: Store, workspace: Workspace, ids: string[]) =>
  withEach(store, workspace, ids, binCards);

interface BulkChange {
  addTags?: string[];
  removeTags?: string[];
  suspended?: boolean;
}

/** Tags are told apart as decks do, so that a card never gains "Geo" beside "geo". */
export function changeCards(store: Store, workspace: Workspace, ids: string[], change: BulkChange) {
  const { addTags = [], removeTags = [], suspended } = change;
  const removed = new Set(removeTags.map(tagName));
  return withEach(store, workspace, ids, (edit, cards) => {
    const changed = cards.map((card) => {
      const kept = card.tags.filter((tag) => !removed.has(tagName(tag)));
      const names = new Set(kept.map(tagName));
      const tags = [...kept, ...addTags.filter((tag) => !names.has(tagName(tag)) && names.add(tagName(tag)))];
      return edited(card, { tags, suspended }, edit.clock());
    });
    return replaceCards(edit, cards, changed);
  });
}
