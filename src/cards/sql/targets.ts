import { sql } from 'kysely';
import type { Condition, Write } from './ast.js';
import type { Writable } from './changes.js';
import { Fault } from './fault.js';
import { fieldsOf } from './fields.js';
import { filterOf, relationOf } from './relation.js';
import { MAX_ROWS } from './results.js';
import { fetchRows, type Session } from './session.js';

/*
 * The rows that an UPDATE or DELETE matches are found in two steps, so that a slow WHERE holds no lock and keeps no
 * writer waiting. The search runs before the transaction. Within it, only rows written since are tested again.
 */

type Filtered = Write & { where: Condition };

export interface Target {
  id: string;
  created_at: number;
}

const tooMany = (write: Filtered) =>
  new Fault(
    write,
    `This ${write.kind.toUpperCase()} matches over ${MAX_ROWS} rows, so nothing was written. SELECT their ids, then write ${MAX_ROWS} a statement with IN (...).`,
  );

/** `earlier` statements of the call may each take rows out of the match, but no more than their own limit. */
export function prepareSearch(compiling: Session, resource: Writable, write: Filtered, earlier: number) {
  const { rows } = relationOf(compiling, resource, { ...write, unnest: null });
  const most = MAX_ROWS * (earlier + 1);
  const table = sql.table(resource);
  return async (session: Session) => {
    const found = await fetchRows<Target>(
      session,
      sql`select ${table}.id, ${table}.created_at ${rows} limit ${most + 1}`,
    );
    if (found.length > most) throw tooMany(write);
    return found;
  };
}

/** The rows that match now: those found and not written since `session.workspace` was read, and those written that do. */
export function retest(session: Session, resource: Writable, write: Filtered, found: Target[]) {
  const { dialect, workspace } = session;
  const table = sql.table(resource);
  const ids = found.map(({ id }) => id);
  const filter = filterOf(session, resource, fieldsOf(session, resource), write.where);
  // The CASE keeps the planner to the index of versions.
  const query = sql`select id, created_at from ${table}
      where ${dialect.among(sql`id`, ids, 'text')} and version + 0 <= ${workspace.version}
    union all select id, created_at from ${table}
      where workspace_id = ${workspace.id} and version > ${workspace.version} and case when ${filter} then true else false end
    limit ${MAX_ROWS + 1}`;
  return fetchRows<Target>(session, query);
}

/** Their ids in the table's default order, if they are within the limit. */
export function targetIds(resource: Writable, write: Filtered, targets: Target[]) {
  if (targets.length > MAX_ROWS) throw tooMany(write);
  const rising = resource === 'cards' ? 1 : -1;
  const sorted = targets.toSorted((a, b) => b.created_at - a.created_at || (a.id < b.id ? -rising : rising));
  return sorted.map(({ id }) => id);
}
