import { sql } from 'kysely';
import type { Caller } from '../../access/caller.js';
import { type Database, isSqlite } from '../../platform/database/database.js';
import { PAST_DEADLINE } from '../../platform/database/sqlite-functions.js';
import { LembraError } from '../../platform/errors.js';
import type { Workspace } from '../workspaces.js';
import type { Dialect, Sql } from './dialects.js';
import { Fault } from './fault.js';

/** What the statements of one call are compiled for. */
export interface Session {
  db: Database;
  dialect: Dialect;
  caller: Caller;
  workspace: Workspace;
  /** The value of `NOW()`. */
  now: number;
  /** By the machine's own clock, which is the one that the database's threads have. */
  deadline: number;
}

const QUERY_CANCELED = '57014';
/** SQLite's limit, which is the lower. */
const MAX_PARAMETERS = 32_766;

/** How far past the deadline PostgreSQL may run, so that its timeout need not be set again for each query. */
const SLACK_MS = 100;

const timeoutsSet = new WeakMap<Database, number>();

const overTime = (cause?: unknown) =>
  new LembraError(
    'time_limit',
    'The call took too long, and nothing was written. Use fewer statements, or narrow the WHERE by card_id, tags or a date.',
    { cause },
  );

export function checkTime({ deadline }: Session) {
  if (Date.now() > deadline) throw overTime();
}

/** Gives the error of a query that was stopped for time its own code. */
export function timeError(cause: unknown) {
  const { code, message } = cause as { code?: string; message?: string };
  return code === QUERY_CANCELED || message?.includes(PAST_DEADLINE) ? overTime(cause) : cause;
}

/** The rows of a query, which is stopped at the deadline. `session.db` is a transaction. */
export async function fetchRows<Row = Record<string, unknown>>(session: Session, query: Sql) {
  const { db, deadline } = session;
  checkTime(session);
  const compiled = query.compile(db);
  if (compiled.parameters.length > MAX_PARAMETERS) {
    throw new Fault({ at: 0 }, 'The statement has too many conditions. Use IN for a list.');
  }
  if (!isSqlite(db) && Date.now() - (timeoutsSet.get(db) ?? 0) > SLACK_MS) {
    const left = String(Math.max(1, deadline - Date.now()));
    // Compiling a long condition to machine code takes longer than running it, and cannot be cancelled.
    await sql`select set_config('statement_timeout', ${left}, true), set_config('jit', 'off', true)`.execute(db);
    timeoutsSet.set(db, Date.now());
  }
  try {
    return (await db.executeQuery(compiled)).rows as Row[];
  } catch (error) {
    throw timeError(error);
  }
}
