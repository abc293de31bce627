import { sql } from 'kysely';
import { KEY_END } from '../spelling.js';
import type { Aggregate, Name, Select, Term } from './ast.js';
import { compileCondition } from './conditions.js';
import type { Sql } from './dialects.js';
import { Fault } from './fault.js';
import { type Field, isNumeric, type Output } from './fields.js';
import { sortBy } from './ordering.js';
import type { Relation } from './relation.js';
import { column, columnNamed, namesOf } from './schema.js';
import type { Session } from './session.js';

export type Items = Exclude<Select['items'], '*'>;

export function outputName({ term, alias }: Items[number]) {
  if (!('aggregate' in term)) return alias ?? term.name;
  return alias ?? (term.aggregate === 'count' ? 'count' : `${term.aggregate}_${term.name}`);
}

/** Two nested queries: the inner names what is read of each row, and the outer what is made of it for each group. */
class Grouping {
  readonly #read: Sql[] = [];
  readonly #made: Sql[] = [];
  readonly #keys: Sql[] = [];
  readonly #fields = new Map<string, Field>();
  #onlyCounts = true;

  constructor(
    private readonly session: Session,
    private readonly relation: Relation,
  ) {}

  #reading(value: Sql) {
    const name = sql.raw(`r${this.#read.length}`);
    this.#read.push(sql`${value} as ${name}`);
    return name;
  }

  #making(value: Sql) {
    const name = sql.raw(`g${this.#made.length}`);
    this.#made.push(sql`${value} as ${name}`);
    return name;
  }

  #column(name: Name) {
    this.#onlyCounts = false;
    return columnNamed(this.relation.resource, this.relation.fields, name);
  }

  groupBy(name: Name) {
    const field = this.#column(name);
    const key = this.#reading(field.value);
    const carried = (form?: Sql) => form && this.#making(sql`min(${this.#reading(form)})`);
    this.#keys.push(key);
    const forms = { value: this.#making(key), key: carried(field.key), lower: carried(field.lower) };
    this.#fields.set(name.name, { ...field, ...forms });
  }

  field(term: Term): Field {
    const id = 'aggregate' in term ? `${term.aggregate}(${term.distinct} ${term.name})` : term.name;
    const known = this.#fields.get(id);
    if (known) return known;
    if (!('aggregate' in term)) {
      const { name } = this.#column(term);
      throw new Fault(term, `${name} is neither grouped nor aggregated. Add GROUP BY ${name}, or leave it out.`);
    }
    const field = this.#aggregate(term);
    this.#fields.set(id, field);
    return field;
  }

  #aggregate({ aggregate, name, distinct, at }: Aggregate): Field {
    const field = name === null ? undefined : this.#column({ name, at });
    const { weight } = this.relation;
    const count = column('count', 'integer', '');
    if (weight && aggregate === 'count' && !distinct) {
      return { ...count, value: this.#making(sql`coalesce(sum(${this.#reading(weight)}), 0)`) };
    }
    if (!field) return { ...count, value: this.#making(sql`count(*)`) };
    const call = (value: Sql) =>
      sql`${sql.raw(aggregate)}(${sql.raw(distinct ? 'distinct ' : '')}${this.#reading(value)})`;
    if (aggregate === 'count') return { ...count, value: this.#making(call(field.value)) };
    if (aggregate === 'sum' || aggregate === 'avg') {
      if (!isNumeric(field.type)) {
        const numeric = namesOf(this.relation.fields.filter(({ type }) => isNumeric(type))) || 'none here';
        throw new Fault({ at }, `${aggregate.toUpperCase()} needs a numeric column: ${numeric}.`);
      }
      const result = call(sql`cast(${field.value} as double precision)`);
      const value = this.#making(aggregate === 'sum' ? sql`coalesce(${result}, 0)` : result);
      return { ...column(field.name, 'number', 'N'), value };
    }
    if (!field.key) return { ...field, nullable: true, value: this.#making(call(field.value)) };
    // The least text is the one with the least key, so it travels behind its key.
    const both = this.#making(call(sql`${field.key} || ${KEY_END} || ${field.value}`));
    const end = this.session.dialect.position(both, KEY_END);
    const forms = { key: sql`substr(${both}, 1, ${end} - 1)`, value: sql`substr(${both}, ${end} + 1)` };
    return { ...field, ...forms, nullable: true, lower: undefined };
  }

  firstAppearance() {
    const { of, first } = this.relation.appearance;
    const place = this.#making(sql`${sql.raw(first)}(${this.#reading(of)})`);
    return first === 'min' ? place : sql`${place} desc`;
  }

  query() {
    const { rows, total } = this.relation;
    if (total && this.#onlyCounts) return sql`(select ${total} as g0) as grouped`;
    const groupBy = this.#keys.length ? sql`group by ${sql.join(this.#keys)}` : sql``;
    const read = sql`select ${sql.join([sql`1 as one`, ...this.#read])} ${rows}`;
    return sql`(select ${sql.join(this.#made)} from (${read}) as matching ${groupBy}) as grouped`;
  }
}

/** A SELECT with GROUP BY, DISTINCT or an aggregate. */
export function planGroups(session: Session, relation: Relation, select: Select, items: Items) {
  const plain = items.flatMap(({ term }) => ('aggregate' in term ? [] : term));
  const isDistinctRows = select.distinct && !select.groupBy.length && plain.length === items.length;
  const keys = isDistinctRows ? plain : select.groupBy;
  const grouping = new Grouping(session, relation);
  for (const key of keys) grouping.groupBy(key);
  const outputs: Output[] = items.map((item) => ({ name: outputName(item), field: grouping.field(item.term) }));
  const unselected = keys.find((key) => !plain.some(({ name }) => name === key.name));
  if (select.distinct && unselected) {
    throw new Fault(unselected, `With DISTINCT, each GROUP BY column must be selected. Select ${unselected.name} too.`);
  }

  const field = (term: Term) =>
    (!('aggregate' in term) && outputs.find(({ name }) => name === term.name)?.field) || grouping.field(term);
  function searched(at: { at: number }): never {
    throw new Fault(at, 'MATCH cannot be used in HAVING. Put it in WHERE.');
  }
  const having = select.having ? compileCondition(session, { field, searched }, select.having) : sql`true`;

  const sorted = select.orderBy === 'random' ? [] : select.orderBy.map((key) => ({ ...key, field: field(key.term) }));
  const order = select.orderBy === 'random' ? [sql`random()`] : sorted.map((key) => sortBy(key.field, key.descending));
  const canTie = keys.some((key) => !sorted.some((one) => one.field === grouping.field(key)));
  if (canTie) order.push(grouping.firstAppearance());
  return { outputs, rows: sql`from ${grouping.query()} where ${having}`, order };
}
