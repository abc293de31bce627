import { type Expression, type SqlBool, sql } from 'kysely';
import type { Database } from '../platform/database/database.js';
import type { CardState } from '../platform/database/tables/cards.js';
import { fold } from '../platform/fold.js';
import { selectCards, toCard } from './card-rows.js';
import { requireDeck } from './decks.js';
import { type Position, pageOf } from './paging.js';
import { anyAccents, KEY_LENGTH, lower } from './spelling.js';
import { chain, dialectOf } from './sql/dialects.js';
import { inDeck } from './tags.js';
import type { Workspace } from './workspaces.js';

interface CardFilter {
  search?: string;
  tag?: string;
  deckId?: string;
  state?: CardState | 'due' | 'suspended';
  memoryId?: string;
}

const SEARCHED = ['front_text', 'back_text', 'tags'];

/** A pattern is slow, so it is tried only on a text that outruns its sort key and is not all ASCII. */
function pastKeys(db: Database, word: string) {
  const { position, hasRun } = dialectOf(db);
  const choices = anyAccents(word);
  if (!choices.length) return [];
  return SEARCHED.map((column) => {
    const text = sql`${sql.ref(`${column}_lower`)}`;
    const bytes = sql`octet_length(${text})`;
    const found = sql`case when ${bytes} = length(${text}) then ${position(text, fold(word))} > 0 else ${hasRun(text, choices)} end`;
    return sql`(${bytes} > ${sql.lit(KEY_LENGTH)} and ${found})`;
  });
}

/** Each word is somewhere in the card, whatever its accents. The sort keys hold a text's start without them. */
function hasWords(db: Database, search: string) {
  const { position } = dialectOf(db);
  const within = (form: 'lower' | 'key', part: string) =>
    SEARCHED.map((column) => sql`${position(sql.ref(`${column}_${form}`), part)} > 0`);
  // A key ends with zeros and ones that stand for the case of its letters.
  const has = (word: string) => [
    ...within('lower', word),
    ...(/[^01]/.test(fold(word)) ? within('key', fold(word)) : []),
    ...pastKeys(db, word),
  ];
  const words = lower(search).match(/\S+/g) ?? [];
  const found = words.map((word) => chain('or', has(word)));
  return chain('and', found) as Expression<SqlBool>;
}

async function filtered(db: Database, workspace: Workspace, filter: CardFilter, now: number) {
  const { search, tag, deckId, state, memoryId } = filter;
  const all = selectCards(db, workspace);
  let found = all;
  if (search) found = found.where(hasWords(db, search));
  if (tag !== undefined) found = found.where(inDeck(db, workspace, [tag]));
  if (deckId) found = found.where(inDeck(db, workspace, (await requireDeck(db, workspace, deckId)).tags));
  if (memoryId) found = found.where('source_memory_id', '=', memoryId);
  if (state) found = found.where('suspended', '=', Number(state === 'suspended'));
  if (state === 'due') found = found.where('due_at', '<=', now);
  else if (state && state !== 'suspended') found = found.where('state', '=', state);
  return { found, isAll: found === all };
}

/** A page of the cards that pass every filter given, newest first. */
export async function browseCards(
  db: Database,
  workspace: Workspace,
  filter: CardFilter,
  { now, limit, after }: { now: number; limit: number; after?: Position },
) {
  const { found, isAll } = await filtered(db, workspace, filter, now);
  const { rows, next } = await pageOf(found, 'created_at', limit, after);
  const count = found.clearSelect().select(sql<number>`count(*)`.as('total'));
  const total = isAll ? workspace.card_count : (await count.executeTakeFirstOrThrow()).total;
  return { cards: rows.map(toCard), total, next };
}

export async function matchingIds(db: Database, workspace: Workspace, filter: CardFilter, now: number) {
  const { found } = await filtered(db, workspace, filter, now);
  const rows = await found.clearSelect().select('id').orderBy('created_at', 'desc').orderBy('id').execute();
  return rows.map(({ id }) => id);
}
