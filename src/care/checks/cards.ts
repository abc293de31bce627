import { sql } from 'kysely';
import { cardPages } from '../../cards/card-rows.js';
import { type Edit, editWorkspace } from '../../cards/edit.js';
import { replaceCards } from '../../cards/store.js';
import type { Workspace } from '../../cards/workspaces.js';
import { isSqlite } from '../../platform/database/database.js';
import type { Check } from './problem.js';

const counted = (table: string) =>
  sql<number>`(select count(*) from ${sql.id(table)} where workspace_id = workspaces.id)`;

/** Makes again from the cards and events all that is derived from them. */
async function recount(edit: Edit) {
  const { db, workspace } = edit;
  for (const table of ['card_tags', 'tags'] as const) {
    await db.deleteFrom(table).where('workspace_id', '=', workspace.id).execute();
  }
  for await (const cards of cardPages(db, workspace)) {
    const untagged = cards.map((card) => ({ ...card, tags: [] }));
    await replaceCards(edit, untagged, cards);
  }
  const counts = { card_count: counted('cards'), event_count: counted('review_events') };
  await db.updateTable('workspaces').set(counts).where('id', '=', workspace.id).execute();
}

export const checkCards: Check = async function* (services) {
  const { db } = services;
  const tagsOfCard = isSqlite(db) ? sql`json_array_length(cards.tags)` : sql`json_array_length(cards.tags::json)`;
  const wrong = db
    .selectFrom('workspaces')
    .selectAll()
    .where(sql<boolean>`
    card_count <> ${counted('cards')} or event_count <> ${counted('review_events')}
    or id in (select workspace_id from cards where ${tagsOfCard} <> (
      select count(*) from card_tags where card_id = cards.id and card_tags.suspended = cards.suspended
        and card_tags.due_at is not distinct from cards.due_at))
    or id in (select workspace_id from (
        select workspace_id, tag, card_count as amount from tags union all select workspace_id, tag, -1 from card_tags
      ) as sides group by workspace_id, tag having sum(amount) <> 0)`);
  for (const workspace of await wrong.execute()) {
    yield {
      text: `The counters or tags of workspace ${workspace.id} do not match its cards.`,
      repair: () => editWorkspace(services, workspace as Workspace, recount),
    };
  }
};
