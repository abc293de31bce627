import { LembraError } from '../../platform/errors.js';
import type { Row } from './fields.js';
import type { Resource } from './schema.js';

export const MAX_ROWS = 100;
/** Of a whole reply, in UTF-16 units: about 12,000 tokens. */
export const MAX_REPLY_LENGTH = 48_000;
const ECHO_LENGTH = 120;

export interface ReadResult {
  statementType: 'show_tables' | 'describe' | 'select';
  resource: Resource | null;
  rows: Row[];
  rowCount: number;
  totalRowCount: number;
  rowsTruncated: boolean;
  limit: number | null;
  offset: number | null;
  hasMore: boolean;
}

export interface WriteResult {
  statementType: 'insert' | 'update' | 'delete';
  resource: Resource;
  rows: Row[];
  affectedCount: number;
}

interface Echo {
  sql: string;
  normalizedSql: string;
  workspaceId: string;
}

export const jsonLength = (value: unknown) => JSON.stringify(value).length;

export const tooLarge = () =>
  new LembraError(
    'result_too_large',
    `The reply, with the SQL that it echoes, would pass ${MAX_REPLY_LENGTH} characters. Select fewer columns or rows, and send one SELECT a call.`,
  );

interface Omissions {
  rowsOmitted: boolean;
  sqlOmitted: boolean;
}

interface Batch<Result> extends Omissions {
  statementType: 'batch';
  resource: null;
  statements: Result[];
  statementCount: number;
  affectedCountTotal: number | null;
}

export type ReadReply = (ReadResult | Batch<ReadResult>) & Echo;
export type WriteReply = ((WriteResult & Omissions) | Batch<WriteResult>) & Echo;

const NOTHING_OMITTED = { rowsOmitted: false, sqlOmitted: false };

const batch = <Result>(statements: Result[], affectedCountTotal: number | null): Batch<Result> => ({
  statementType: 'batch',
  resource: null,
  statements,
  statementCount: statements.length,
  affectedCountTotal,
  ...NOTHING_OMITTED,
});

export const readReply = (results: ReadResult[], echo: Echo): ReadReply => ({
  ...((results.length === 1 && results[0]) || batch(results, null)),
  ...echo,
});

export function writeReply(results: WriteResult[], echo: Echo): WriteReply {
  const total = results.reduce((sum, { affectedCount }) => sum + affectedCount, 0);
  return { ...((results.length === 1 && results[0]) || batch(results, total)), ...NOTHING_OMITTED, ...echo };
}

/** The reply in at most `room` characters of JSON. A lone SELECT gives up its last rows to fit. */
export function fitRead(reply: ReadReply, room: number): ReadReply {
  if (jsonLength(reply) <= room) return reply;
  if (reply.statementType !== 'select') throw tooLarge();
  const cut = { ...reply, rows: [], rowCount: 0, rowsTruncated: true, hasMore: true };
  let rowCount = 0;
  // Less the digit of `rowCount` and the comma that the first row lacks.
  let used = jsonLength(cut) - 2;
  for (const row of reply.rows.slice(0, -1)) {
    used += jsonLength(row) + 1;
    if (used + jsonLength(rowCount + 1) > room) break;
    rowCount++;
  }
  if (!rowCount) throw tooLarge();
  return { ...cut, rows: reply.rows.slice(0, rowCount), rowCount };
}

const shortened = (text: string) =>
  text.length > ECHO_LENGTH ? `${text.slice(0, ECHO_LENGTH - 3).toWellFormed()}...` : text;

/** A write is committed, so to fit it gives up its echo and then its rows, and never fails. */
export function fitWrite(reply: WriteReply, room: number): WriteReply {
  if (jsonLength(reply) <= room) return reply;
  const sqlOmitted = reply.sqlOmitted || reply.sql.length > ECHO_LENGTH;
  const brief = { ...reply, sqlOmitted, sql: shortened(reply.sql), normalizedSql: shortened(reply.normalizedSql) };
  if (jsonLength(brief) <= room) return brief;
  if (brief.statementType !== 'batch') return { ...brief, rows: [], rowsOmitted: true };
  return { ...brief, statements: brief.statements.map((result) => ({ ...result, rows: [] })), rowsOmitted: true };
}
