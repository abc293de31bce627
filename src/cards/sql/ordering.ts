import { sql } from 'kysely';
import type { Sql } from './dialects.js';
import type { Field } from './fields.js';

/** Nulls come first, as the least of values. Said only where there can be any, or PostgreSQL would pass over an index. */
export function sortBy({ key, value, nullable }: Field, descending: boolean): Sql {
  const nulls = nullable ? (descending ? ' nulls last' : ' nulls first') : '';
  const direction = sql.raw((descending ? 'desc' : 'asc') + nulls);
  return key ? sql`${key} ${direction}, ${value} ${direction}` : sql`${value} ${direction}`;
}
