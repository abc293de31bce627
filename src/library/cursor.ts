import { sql } from 'kysely';
import { LembraError } from '../platform/errors.js';

interface Dated {
  id: string;
  created_at: number;
}

/** Holds for the rows of `table` that follow a cursor, in a list that runs newest first. */
export function after(table: 'memories' | 'items', cursor: string) {
  const [, time, id] = /^([0-9a-z]{1,10})-([0-9a-z]{1,24})$/.exec(cursor) ?? [];
  if (!time || !id)
    throw new LembraError('invalid_argument', 'The cursor is not one that this list gave. Start again without it.');
  return sql<boolean>`(${sql.ref(`${table}.created_at`)}, ${sql.ref(`${table}.id`)}) < (${Number.parseInt(time, 36)}, ${id})`;
}

/** One page, out of rows that were fetched with a limit of `limit + 1`. */
export function pageOf<Row extends Dated>(fetched: Row[], limit: number) {
  const last = fetched.length > limit ? fetched[limit - 1] : undefined;
  return { rows: fetched.slice(0, limit), nextCursor: last ? `${last.created_at.toString(36)}-${last.id}` : null };
}
