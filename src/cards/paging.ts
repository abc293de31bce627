import { type SelectQueryBuilder, sql } from 'kysely';
import type { Tables } from '../platform/database/database.js';

/** The last row of a page. Rows added or removed meanwhile do not shift the next. */
export interface Position {
  time: number;
  id: string;
}

/** A page of rows, latest first. */
export async function pageOf<Table extends keyof Tables, Time extends string, Row extends { id: string }>(
  query: SelectQueryBuilder<Tables, Table, Row & Record<Time, number>>,
  column: Time,
  limit: number,
  after?: Position,
) {
  const time = sql.ref(column);
  const rest = after
    ? query.where(sql<boolean>`${time} <= ${after.time} and (${time} < ${after.time} or id > ${after.id})`)
    : query;
  const rows = await rest
    .orderBy(time, 'desc')
    .orderBy(sql`id`)
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next: last && ({ time: last[column], id: last.id } as Position) };
}
