import { sql } from 'kysely';
import type { Select, Term } from './ast.js';
import type { Sql } from './dialects.js';
import { Fault } from './fault.js';
import { type Output, resultRow, selectList } from './fields.js';
import { type Items, outputName, planGroups } from './groups.js';
import { sortBy } from './ordering.js';
import { type Relation, relationOf, tagRelation } from './relation.js';
import { MAX_ROWS, type ReadResult } from './results.js';
import { columnFor, columnNamed, resourceNamed } from './schema.js';
import { fetchRows, type Session } from './session.js';

interface Plan {
  outputs: Output[];
  rows: Sql;
  order: Sql[];
  total?: Sql;
}

function planRows({ resource, fields, rows, time, ties, total }: Relation, select: Select, items: Items): Plan {
  const plain = (term: Term) => {
    if (!('aggregate' in term)) return term;
    throw new Fault(term, 'Sorting by an aggregate needs GROUP BY.');
  };
  const outputs = items.map((item) => ({
    name: outputName(item),
    field: columnNamed(resource, fields, plain(item.term)),
  }));
  if (select.orderBy === 'random') return { outputs, rows, total, order: [sql`random()`] };
  const keys = select.orderBy.map(({ term, descending }) => {
    const { name, at } = plain(term);
    const aliased = fields.some((field) => field.name === name) ? undefined : outputs.find((one) => one.name === name);
    return { field: columnFor('sortable', resource, fields, { name: aliased?.field.name ?? name, at }), descending };
  });
  // The time of the default order is named once, and by the relation's own copy, so that its index serves.
  const isTime = ({ field }: (typeof keys)[number]) => /^(created_at|reviewed_at_)/.test(field.name);
  const order = keys.map((key) => sortBy(isTime(key) ? { ...key.field, value: time } : key.field, key.descending));
  return { outputs, rows, total, order: [...order, ...(keys.some(isTime) ? [] : [sql`${time} desc`]), ties] };
}

function checkNames(items: Items) {
  const terms = new Map<string, string>();
  for (const item of items) {
    const [name, term] = [outputName(item), JSON.stringify({ ...item.term, at: 0 })];
    if ((terms.get(name) ?? term) !== term) {
      throw new Fault(item.term, `Two results would both be named ${name}. Rename one with AS.`);
    }
    terms.set(name, term);
  }
}

function paging({ limit, offset }: Select) {
  if (limit && (limit.value < 1 || limit.value % 1)) {
    throw new Fault(limit, `LIMIT takes a whole number from 1 to ${MAX_ROWS}.`);
  }
  if (offset && (offset.value < 0 || offset.value % 1)) throw new Fault(offset, 'OFFSET takes a whole number from 0.');
  return {
    limit: Math.min(limit?.value ?? MAX_ROWS, MAX_ROWS),
    offset: Math.min(offset?.value ?? 0, Number.MAX_SAFE_INTEGER),
  };
}

/** Checks and compiles a SELECT, and gives the function that runs it. */
export function prepareSelect(compiling: Session, select: Select) {
  const resource = resourceNamed(select.table);
  const aggregates = select.items !== '*' && select.items.some(({ term }) => 'aggregate' in term);
  const grouped = aggregates || select.distinct || select.groupBy.length > 0;
  if (select.having && !grouped) throw new Fault(select, 'HAVING needs GROUP BY. To filter rows, use WHERE.');
  if (select.items === '*' && select.groupBy[0]) {
    throw new Fault(
      select.groupBy[0],
      'SELECT * cannot be grouped. Name the columns, as in SELECT card_type, COUNT(*).',
    );
  }
  const sortedBy = grouped || select.orderBy === 'random' ? undefined : (select.orderBy[0]?.term.name ?? undefined);
  const relation =
    (grouped && tagRelation(compiling, select)) || relationOf(compiling, resource, { ...select, sortedBy });
  const everything = relation.fields.map(({ name }) => ({ term: { name, at: select.at }, alias: null }));
  const items = select.items === '*' ? everything : select.items;
  const plan: Plan = grouped ? planGroups(compiling, relation, select, items) : planRows(relation, select, items);
  if (select.items !== '*') checkNames(items);
  const { limit, offset } = paging(select);
  const orderBy = plan.order.length ? sql`order by ${sql.join(plan.order)}` : sql``;
  const counted = plan.total ? sql`, ${plan.total} as total` : sql``;
  const page = sql`select ${selectList(plan.outputs)}${counted} ${plan.rows} ${orderBy} limit ${limit} offset ${offset}`;

  return async (session: Session): Promise<ReadResult> => {
    const stored = await fetchRows(session, page);
    const isLastPage = stored.length < limit && (stored.length > 0 || offset === 0);
    const count = sql`select ${plan.total ?? sql`(select count(*) ${plan.rows})`} as total`;
    const known = isLastPage ? offset + stored.length : stored[0]?.total;
    const totalRowCount = Number(known ?? (await fetchRows(session, count))[0]?.total);
    return {
      statementType: 'select',
      resource,
      rows: stored.map((row) => resultRow(plan.outputs, row)),
      rowCount: stored.length,
      totalRowCount,
      rowsTruncated: false,
      limit,
      offset,
      hasMore: offset + stored.length < totalRowCount,
    };
  };
}
