import { sql } from 'kysely';
import { DAY, HOUR } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { learnerDay } from './day.js';
import { requireDeck } from './decks.js';
import { tagName } from './spelling.js';
import { taggedLike, tagsLike } from './tags.js';
import type { Workspace } from './workspaces.js';

/** The cards with any of these tags, or with `undefined` all of them. */
type QueueTags = string[] | undefined;

export const deckQueue = ({ tags }: { tags: string[] }): QueueTags => (tags.length ? tags : undefined);

export async function queueTags(db: Database, workspace: Workspace, filter: { tags?: string[]; deckId?: string }) {
  const { tags, deckId } = filter;
  if (tags && deckId) throw new LembraError('review_input', 'Pass either tags or deckId, not both.');
  if (deckId) return deckQueue(await requireDeck(db, workspace, deckId));
  if (!tags?.length) return tags;
  const used = new Set((await tagsLike(db, workspace, tags).select('name').execute()).map(({ name }) => name));
  const unused = tags.filter((tag) => !used.has(tagName(tag)));
  if (!unused.length) return tags;
  const named = unused.slice(0, 5).map((tag) => JSON.stringify(tag.slice(0, 100)));
  const advice = 'List the tags with: SELECT tag, COUNT(*) FROM cards UNNEST tags AS tag GROUP BY tag';
  throw new LembraError('review_input', `No card in this workspace has the tag ${named.join(', ')}. ${advice}`);
}

/** How many more new cards the owner's daily limit allows today. */
async function newCardsLeft(db: Database, { id, new_cards_per_day, time_zone }: Workspace, now: number) {
  if (new_cards_per_day === null) return Number.POSITIVE_INFINITY;
  const { begun } = await db
    .selectFrom('review_events')
    .select(sql<number>`count(*)`.as('begun'))
    .where('workspace_id', '=', id)
    .where('reviewed_at', '>', now - 2 * DAY)
    .where('day', '>=', learnerDay(now, time_zone))
    .where('state', '=', 'new')
    .where('imported', '=', 0)
    .executeTakeFirstOrThrow();
  return Math.max(0, new_cards_per_day - begun);
}

// Written out, since a partial index serves only a query that states its condition.
const ACTIVE = sql`suspended = 0`;

/** The id of the first card, in queue order, of the reviewed ones or of the new ones: one probe of an index a tag. */
function heads(db: Database, workspace: Workspace, tags: QueueTags, which: 'reviewed' | 'new') {
  const rest = sql`workspace_id = ${workspace.id} and ${ACTIVE} and due_at is ${which === 'new' ? sql`null` : sql`not null`}`;
  if (!tags) return sql`select (select id from cards where ${rest} order by due_at, created_at, id limit 1)`;
  const first = sql`(select card_id from card_tags where tag = tags.tag and ${rest}
    order by due_at, created_at, card_id limit 1)`;
  return sql`select id from ${tagsLike(db, workspace, tags).select(first.as('id')).as('heads')}`;
}

/** The first due card of those reviewed in the last hour. The inner limit makes the planner start from that hour. */
function recentHead(db: Database, workspace: Workspace, tags: QueueTags, now: number) {
  const tagged = tags
    ? sql`and (select count(*) from card_tags where card_id = recent.id
        and tag || '' in ${tagsLike(db, workspace, tags).select('tags.tag')}) > 0`
    : sql``;
  return sql`select (select id from (
      select id, due_at, created_at, suspended from cards
      where workspace_id = ${workspace.id} and last_reviewed_at between ${now - HOUR} and ${now} limit 1000000
    ) as recent where ${ACTIVE} and due_at <= ${now} ${tagged} order by due_at, created_at, id limit 1)`;
}

/** Cards in the middle of being learnt come first, then other due ones, then new ones. Nothing is reserved. */
export async function nextInQueue(db: Database, workspace: Workspace, tags: QueueTags, now: number) {
  const groups = [recentHead(db, workspace, tags, now), heads(db, workspace, tags, 'reviewed')];
  if (await newCardsLeft(db, workspace, now)) groups.push(heads(db, workspace, tags, 'new'));
  const rank = sql`case when due_at is null then 3 when due_at > ${now} then 4
    when last_reviewed_at between ${now - HOUR} and ${now} then 1 else 2 end`;
  const first = await db
    .selectFrom('cards')
    .select(['id', 'front_text', 'due_at'])
    .where(sql<boolean>`id in (${sql.join(groups, sql` union all `)})`)
    .orderBy(rank)
    .orderBy('due_at')
    .orderBy('created_at')
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  if (!first || (first.due_at ?? now) > now) return { card: null, nextDueAt: first?.due_at ?? null };
  return { card: { id: first.id, frontText: first.front_text }, nextDueAt: null };
}

/** How many cards the queue holds now, and how many there are in all, suspended ones included. */
export async function queueCounts(db: Database, workspace: Workspace, tags: QueueTags, now: number) {
  const cards = tags
    ? taggedLike(db, workspace, tags).select(['card_id', 'due_at', 'suspended']).distinct()
    : db.selectFrom('cards').select(['due_at', 'suspended']).where('workspace_id', '=', workspace.id);
  const { rows } = await sql<{ total: number; due: number; unseen: number }>`select count(*) as total,
    count(*) filter (where ${ACTIVE} and due_at <= ${now}) as due,
    count(*) filter (where ${ACTIVE} and due_at is null) as unseen from ${cards} as counted`.execute(db);
  const { total = 0, due = 0, unseen = 0 } = rows[0] ?? {};
  return { total, due, new: Math.min(unseen, await newCardsLeft(db, workspace, now)) };
}
