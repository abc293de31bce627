import { sql } from 'kysely';
import { among, batches } from '../platform/database/database.js';
import type { Card } from './card.js';
import type { Edit } from './edit.js';
import { spell, tagName } from './spelling.js';

const TAGS_AT_ONCE = 500;

/** All that `card_tags` holds of a card. */
const indexed = ({ id, tags, suspended, schedule }: Card) => JSON.stringify([id, tags, suspended, schedule.dueAt]);

function missingFrom(others: Card[], cards: Card[]) {
  const known = new Set(others.map(indexed));
  return cards.filter((card) => card.tags.length && !known.has(indexed(card)));
}

/** Keeps `card_tags` and the counts of `tags` in step as `before` gives way to `after`. */
export async function indexTags({ db, workspace }: Edit, before: Card[], after: Card[]) {
  const [stale, fresh] = [missingFrom(after, before), missingFrom(before, after)];
  const changes = new Map<string, { spelled: ReturnType<typeof spell<'tag'>>; by: number }>();
  function count(tag: string, by: number) {
    const change = changes.get(tag) ?? { spelled: spell('tag', tag), by: 0 };
    change.by += by;
    changes.set(tag, change);
    return change.spelled;
  }

  for (const { tags } of stale) for (const tag of tags) count(tag, -1);
  const staleIds = stale.map(({ id }) => id);
  if (stale.length)
    await db
      .deleteFrom('card_tags')
      .where(among(db, 'card_id', staleIds))
      .execute();
  const rows = fresh.flatMap((card) =>
    card.tags.map((tag, position) => ({
      card_id: card.id,
      position,
      workspace_id: workspace.id,
      created_at: card.createdAt,
      due_at: card.schedule.dueAt,
      suspended: Number(card.suspended),
      ...count(tag, 1),
    })),
  );
  for (const batch of batches(rows, TAGS_AT_ONCE)) await db.insertInto('card_tags').values(batch).execute();

  const counts = [...changes.values()]
    .filter(({ by }) => by !== 0)
    .map(({ spelled, by }) => ({ workspace_id: workspace.id, ...spelled, name: tagName(spelled.tag), card_count: by }));
  for (const batch of batches(counts, TAGS_AT_ONCE)) {
    const totals = await db
      .insertInto('tags')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(['workspace_id', 'tag'])
          .doUpdateSet({ card_count: sql`tags.card_count + excluded.card_count` }),
      )
      .returning(['tag', 'card_count'])
      .execute();
    const unused = totals.flatMap(({ tag, card_count }) => (card_count ? [] : tag));
    if (!unused.length) continue;
    await db
      .deleteFrom('tags')
      .where('workspace_id', '=', workspace.id)
      .where(among(db, 'tag', unused))
      .execute();
  }
}
