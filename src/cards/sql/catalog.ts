import type { Read, Select } from './ast.js';
import type { Row } from './fields.js';
import type { ReadResult } from './results.js';
import { resourceNamed, SCHEMA } from './schema.js';

/** LIKE, by the set of places in the name that the pattern so far can reach: a regular expression could backtrack. */
function isLike(name: string, pattern: string) {
  let reached = [true, ...Array.from(name, () => false)];
  for (const sign of pattern) {
    const first = reached.indexOf(true);
    if (first < 0) return false;
    reached = reached.map((_, at, before) =>
      sign === '%' ? at >= first : before[at - 1] === true && (sign === '_' || sign === name[at - 1]),
    );
  }
  return reached.at(-1);
}

const listing = (rows: Row[]) => ({
  rows,
  rowCount: rows.length,
  totalRowCount: rows.length,
  rowsTruncated: false,
  limit: null,
  offset: null,
  hasMore: false,
});

/** SHOW TABLES and DESCRIBE, which read nothing stored. */
export function describeSchema(statement: Exclude<Read, Select>): ReadResult {
  if (statement.kind === 'show_tables') {
    const rows = Object.entries(SCHEMA)
      .filter(([name]) => isLike(name, statement.pattern?.value.toLowerCase() ?? '%'))
      .map(([table_name, { writable, description }]) => ({ table_name, writable, description }));
    return { statementType: 'show_tables', resource: null, ...listing(rows) };
  }
  const resource = resourceNamed(statement.table);
  const rows = SCHEMA[resource].columns.map(
    ({ name, type, nullable, writable, filterable, sortable, description }) => ({
      column_name: name,
      type,
      nullable,
      read_only: !writable,
      filterable,
      sortable,
      description,
    }),
  );
  return { statementType: 'describe', resource, ...listing(rows) };
}
