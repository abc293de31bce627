import { type RawBuilder, sql } from 'kysely';
import { type Database, isSqlite } from '../../platform/database/database.js';

export type Sql = RawBuilder<unknown>;

/** All that the two databases spell differently. */
export interface Dialect {
  like(text: Sql, pattern: string): Sql;
  /** From 1, or 0 if it is not there. */
  position(text: Sql, part: string): Sql;
  /** Whether the text has a run of one character from each of these. Where there is a choice, it is of letters. */
  hasRun(text: Sql, choices: string[][]): Sql;
  /** With one parameter, so that the list may be of any length. */
  among(value: Sql, list: (string | number)[], type: 'text' | 'bigint' | 'double precision'): Sql;
  instantText(time: Sql): Sql;
  numberText(number: Sql): Sql;
  /** SQLite would sooner sort a whole table than read an index that gives only the start of an order. */
  inOrderOf(table: Sql, index: string): Sql;
  /** Always true, but ends the statement once the deadline has passed. It looks at the clock `every` so many times. */
  inTime(deadline: number, every: 1 | 16): Sql;
}

const GLOB: Record<string, string> = { '%': '*', _: '?', '*': '[*]', '?': '[?]', '[': '[[]' };

/** Both pattern languages write a choice in brackets. They differ in how a sign is made to stand for itself. */
const runPattern = (choices: string[][], literal: (sign: string) => string) =>
  choices.map((each) => (each.length > 1 ? `[${each.join('')}]` : literal(each.join('')))).join('');

const sqlite: Dialect = {
  // SQLite's own LIKE ignores the case of ASCII letters.
  like: (text, pattern) => sql`${text} glob ${pattern.replace(/[%_*?[]/g, (sign) => GLOB[sign] ?? sign)}`,
  position: (text, part) => sql`instr(${text}, ${part})`,
  hasRun: (text, choices) => sql`${text} glob ${`*${runPattern(choices, (sign) => sign.replace(/[*?[]/, '[$&]'))}*`}`,
  among: (value, list) => sql`${value} in (select value from json_each(${JSON.stringify(list)}))`,
  instantText: (time) => sql`strftime('%Y-%m-%dT%H:%M:%fZ', ${time} / 1000.0, 'unixepoch')`,
  numberText: (number) => sql`(case when ${number} is not null then format('%.15g', ${number}) end)`,
  inOrderOf: (table, index) => sql`${table} indexed by ${sql.id(index)}`,
  inTime: (deadline, every) => sql`(random() % ${sql.lit(every)} or before_deadline(${deadline}))`,
};

const postgres: Dialect = {
  like: (text, pattern) => sql`${text} like ${pattern.replaceAll('\\', '\\\\')}`,
  position: (text, part) => sql`strpos(${text}, ${part})`,
  hasRun: (text, choices) =>
    sql`${text} ~ ${runPattern(choices, (sign) => sign.replace(/[$()*+.?[\\\]^{|}]/, '\\$&'))}`,
  among: (value, list, type) => sql`${value} = any(cast(${list} as ${sql.raw(type)}[]))`,
  instantText: (time) =>
    sql`(to_char(timestamp 'epoch' + ${time} * interval '1 millisecond', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') collate "C")`,
  numberText: (number) => sql`(cast(${number} as text) collate "C")`,
  inOrderOf: (table) => table,
  // `statement_timeout` does this.
  inTime: () => sql`true`,
};

export const dialectOf = (db: Database) => (isSqlite(db) ? sqlite : postgres);

/** Nested by halves, since SQLite limits an expression's depth. */
export function chain(operator: 'and' | 'or', parts: Sql[]): Sql {
  if (parts.length <= 1) return parts[0] ?? (operator === 'and' ? sql`true` : sql`false`);
  const half = parts.length >> 1;
  return sql`(${chain(operator, parts.slice(0, half))} ${sql.raw(operator)} ${chain(operator, parts.slice(half))})`;
}
