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

/**
 * A query's rows in batches, in the order of `key`: selected columns that are unique together. An index must go on
 * with them after the columns that the query fixes, or each batch reads all the rows before it.
 */
export async function* inBatches<Schema, From extends keyof Schema, Found>(
  query: SelectQueryBuilder<Schema, From, Found>,
  key: (keyof Found & string)[],
  size = 500,
) {
  const columns = sql.join(key.map((name) => sql.id(name)));
  const ordered = query.orderBy(columns).limit(size);
  for (let rows = await ordered.execute(); rows.length; ) {
    const last = rows.at(-1) as Found;
    const after = sql<boolean>`(${columns}) > (${sql.join(key.map((name) => last[name]))})`;
    const more = rows.length === size;
    yield rows as Found[];
    rows = more ? await ordered.where(after).execute() : [];
  }
}
