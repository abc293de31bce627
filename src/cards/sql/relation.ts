import { sql } from 'kysely';
import { keyRange, sortKey } from '../spelling.js';
import type { Condition, Name, Predicate, Select } from './ast.js';
import { compileCondition, type Subjects } from './conditions.js';
import { chain, type Sql } from './dialects.js';
import { Fault } from './fault.js';
import { type Field, fieldsOf, spelled, TABLES } from './fields.js';
import { column, columnFor, type Resource, SCHEMA } from './schema.js';
import type { Session } from './session.js';
import { hasWildcard } from './text-search.js';
import { arrayOf } from './values.js';

/** The rows of one workspace that a statement's FROM and WHERE give. */
export interface Relation {
  resource: Resource;
  fields: Field[];
  /** `from ... where ...`, to which `and ...` may be added. */
  rows: Sql;
  /** The default order: the latest first by `time`, then by `ties`. */
  time: Sql;
  ties: Sql;
  /** An aggregate over `of` that sorts groups by where they first appear in the default order. */
  appearance: { of: Sql; first: 'min' | 'max' };
  /** How many rows there are, where a counter says so. */
  total?: Sql;
  /** How many rows each one stands for. */
  weight?: Sql;
}

export function filterOf(session: Session, resource: Resource, fields: Field[], where: Condition | null) {
  const subjects: Subjects = {
    field(term) {
      if (!('aggregate' in term)) return columnFor('filterable', resource, fields, term);
      throw new Fault(term, 'An aggregate cannot be used in WHERE. Put it in HAVING, after GROUP BY.');
    },
    searched: () => fields,
    tagSet: sql.raw(`${TABLES[resource]}.tags_set`),
  };
  const inTime = session.dialect.inTime(session.deadline, 16);
  return where ? sql`${inTime} and ${compileCondition(session, subjects, where)}` : inTime;
}

function tagField({ table, unnest }: Pick<Select, 'table' | 'unnest'>, stored: string): Field[] {
  if (!unnest) return [];
  if (table.name !== 'cards' || unnest.column.name !== 'tags') {
    throw new Fault(unnest.column, 'Only the tags of cards can be unnested: FROM cards UNNEST tags AS tag.');
  }
  if (SCHEMA.cards.columns.some(({ name }) => name === unnest.alias.name)) {
    throw new Fault(unnest.alias, `cards already has a column ${unnest.alias.name}. Write UNNEST tags AS tag.`);
  }
  return [{ ...column(unnest.alias.name, 'string', 'FS'), ...spelled(stored) }];
}

const counter = ({ workspace }: Session, name: string) =>
  sql`(select ${sql.ref(name)} from workspaces where id = ${workspace.id})`;

/** Text that sorts as cards do by default: both numbers have a fixed count of digits. */
const place = (time: Sql, id: Sql, position: Sql = sql`0`) =>
  sql`cast(5000000000000000 - ${time} as text) || ${id} || cast(1000 + ${position} as text)`;

type Source = Pick<Select, 'table' | 'unnest' | 'where'> & { sortedBy?: string };

const SORTING_INDEXES = new Map([
  ['front_text', 'cards_by_front'],
  ['updated_at', 'cards_by_update'],
]);

export function relationOf(session: Session, resource: Resource, source: Source): Relation {
  const fields = [...fieldsOf(session, resource), ...tagField(source, 'unnested.tag')];
  const filter = filterOf(session, resource, fields, source.where);
  if (resource === 'cards') return { resource, fields, ...cardRows(session, source, filter) };
  const scope = sql.raw(resource === 'workspace' ? 'id' : 'workspace_id');
  const time = sql.raw(resource === 'review_events' ? 'reviewed_at' : 'created_at');
  return {
    resource,
    fields,
    rows: sql`from ${sql.table(TABLES[resource])} where ${scope} = ${session.workspace.id} and ${filter}`,
    time,
    ties: sql`id desc`,
    appearance: { of: sql`cast(5000000000000000 + ${time} as text) || id`, first: 'max' },
    total: resource === 'review_events' && !source.where ? counter(session, 'event_count') : undefined,
  };
}

/** The tests that every matching row passes. */
function required(where: Condition | null): (Predicate & { term: Name })[] {
  if (where?.kind === 'and') return where.parts.flatMap(required);
  return where && 'term' in where ? [where as Predicate & { term: Name }] : [];
}

/** A condition that follows from a required test, and that an index can serve. */
function indexed({ dialect }: Session, test: Predicate & { term: Name }): Sql | undefined {
  const isEquality = test.kind === 'compare' && test.operator === '=';
  const values = isEquality ? [test.value] : test.kind === 'in' && !test.negated ? test.values : [];
  const texts = values.flatMap((value) =>
    value.kind === 'scalar' && typeof value.value === 'string' ? value.value : [],
  );
  const [text] = texts;
  if (text === undefined) return undefined;
  const among = (stored: Sql, list: string[]) =>
    list.length === 1 ? sql`${stored} = ${list[0]}` : dialect.among(stored, list, 'text');
  if (test.term.name === 'source_memory_id' && !test.lowered) return among(sql`cards.source_memory_id`, texts);
  if (test.term.name !== 'front_text') return undefined;
  if (!test.lowered) return among(sql`cards.front_text_key`, texts.map(sortKey));
  if (texts.length > 1 || (isEquality && hasWildcard(text))) return undefined;
  const [low, high] = keyRange(text);
  return sql`cards.front_text_key between ${low} and ${high}`;
}

function cardRows(
  session: Session,
  { unnest, where, sortedBy = '' }: Source,
  filter: Sql,
): Omit<Relation, 'resource' | 'fields'> {
  const { id } = session.workspace;
  const tests = required(where);
  const narrowing = tests.flatMap((test) => indexed(session, test) ?? []);
  const overlap = tests.find((test) => test.kind === 'overlap');
  const tags = overlap?.kind === 'overlap' ? arrayOf(overlap.value, 'tags') : [];
  const tagged = sql`tagged.workspace_id = ${id} and ${session.dialect.among(sql`tagged.tag`, tags, 'text')}`;
  const sorting = where ? undefined : SORTING_INDEXES.get(sortedBy);
  let from = sorting ? session.dialect.inOrderOf(sql`cards`, sorting) : sql`cards`;
  let [time, ties]: [Sql, Sql] = [sql`cards.created_at`, sql`cards.id`];
  let total = where ? undefined : counter(session, 'card_count');
  if (tags.length === 1) {
    // One tag's cards lie in the default order in an index, and have a counter.
    from = sql`card_tags as tagged join cards on cards.id = tagged.card_id`;
    narrowing.push(sql`tagged.workspace_id = ${id} and tagged.tag = ${tags[0]}`);
    [time, ties] = [sql`tagged.created_at`, sql`tagged.card_id`];
    const count = sql`(select card_count from tags where workspace_id = ${id} and tag = ${tags[0]})`;
    if (where === overlap) total = sql`coalesce(${count}, 0)`;
  } else if (tags.length) narrowing.push(sql`cards.id in (select card_id from card_tags as tagged where ${tagged})`);
  if (unnest) from = sql`${from} join card_tags as unnested on unnested.card_id = cards.id`;
  return {
    rows: sql`from ${from} where cards.workspace_id = ${id} and ${chain('and', narrowing)} and ${filter}`,
    time,
    ties: unnest ? sql`${ties}, unnested.position` : ties,
    appearance: { of: place(time, ties, unnest ? sql`unnested.position` : undefined), first: 'min' },
    total: unnest ? undefined : total,
  };
}

/** For groups that name no column but the unnested tag: one row a tag, whatever the number of cards. */
export function tagRelation(session: Session, select: Select): Relation | undefined {
  const isOfCards = (name: string) => name === '*' || SCHEMA.cards.columns.some((column) => column.name === name);
  if (!select.unnest || select.items === '*' || select.mentions.some(isOfCards)) return undefined;
  const fields = [...fieldsOf(session, 'cards'), ...tagField(select, 'tags.tag')];
  const first = sql`(select ${place(sql`created_at`, sql`card_id`, sql`position`)} from card_tags
    where workspace_id = tags.workspace_id and tag = tags.tag order by created_at desc, card_id limit 1)`;
  const filter = filterOf(session, 'cards', fields, select.where);
  return {
    resource: 'cards',
    fields,
    rows: sql`from tags where tags.workspace_id = ${session.workspace.id} and ${filter}`,
    time: first,
    ties: sql`tags.tag`,
    appearance: { of: first, first: 'min' },
    weight: sql`tags.card_count`,
  };
}
