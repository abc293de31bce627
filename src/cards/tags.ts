import { type Expression, type SqlBool, sql } from 'kysely';
import { among, type Database } from '../platform/database/database.js';
import { tagName } from './spelling.js';
import type { Workspace } from './workspaces.js';

export const listTags = (db: Database, { id }: Workspace) =>
  db
    .selectFrom('tags')
    .select(['tag', 'card_count as cardCount'])
    .where('workspace_id', '=', id)
    .orderBy('tag_key')
    .orderBy('tag')
    .execute();

/** The tags in use that are any of these, whatever their case, Unicode form or outer spaces. */
export const tagsLike = (db: Database, { id }: Workspace, tags: string[]) =>
  db
    .selectFrom('tags')
    .where('tags.workspace_id', '=', id)
    .where(among(db, 'tags.name', tags.map(tagName)));

export const taggedLike = (db: Database, workspace: Workspace, tags: string[]) =>
  db
    .selectFrom('card_tags')
    .where('workspace_id', '=', workspace.id)
    .where('tag', 'in', tagsLike(db, workspace, tags).select('tags.tag'));

/** Holds for a row of `cards` that is in a deck with these tags. A deck without tags covers every card. */
export function inDeck(db: Database, workspace: Workspace, tags: string[]): Expression<SqlBool> {
  return tags.length ? sql`cards.id in ${taggedLike(db, workspace, tags).select('card_id')}` : sql`1 = 1`;
}
