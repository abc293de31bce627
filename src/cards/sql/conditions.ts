import { sql } from 'kysely';
import { lower, setMember, sortKey, tagSet } from '../spelling.js';
import type { Condition, Literal, Operator, Predicate, Scalar, Term } from './ast.js';
import { chain, type Sql } from './dialects.js';
import { Fault } from './fault.js';
import { type Field, isNumeric, textOf } from './fields.js';
import type { Session } from './session.js';
import { contains, like, match } from './text-search.js';
import { arrayOf, exactInstant, firstInstantAfter, scalarOf } from './values.js';

/** The rows that a condition is about: a table's in WHERE, or groups in HAVING. */
export interface Subjects {
  field(term: Term): Field;
  /** What MATCH looks in. */
  searched(at: Literal): Field[];
  /** The stored `tags_set`, where there is one. */
  tagSet?: Sql;
}

const UNKNOWN = sql`cast(null as boolean)`;

/** As in SQL, a test of a null is unknown: it matches neither as it is nor under NOT. */
export function compileCondition(session: Session, subjects: Subjects, condition: Condition): Sql {
  const compile = (part: Condition) => compileCondition(session, subjects, part);
  switch (condition.kind) {
    case 'and':
    case 'or':
      return chain(condition.kind, condition.parts.map(compile));
    case 'not':
      return sql`(not ${compile(condition.part)})`;
    case 'match':
      return sql`(${match(session, subjects.searched(condition.needle), condition.needle)})`;
    default:
      return sql`(${predicate(session, subjects, condition)})`;
  }
}

function predicate(session: Session, subjects: Subjects, test: Predicate): Sql {
  const field = subjects.field(test.term);
  if (test.kind === 'null') return sql`${field.value} is null`;
  if (test.kind === 'like') return like(session, field, test.pattern, test.lowered);
  if (test.kind === 'in') {
    if (field.type === 'string[]') return sql`false`;
    const found = test.lowered ? lowerIn(session, field, test.values) : oneOf(session, field, test.values);
    return test.negated ? sql`not (${found})` : found;
  }
  if (test.kind === 'overlap' || (field.type === 'string[]' && isEquality(test.operator) && !test.lowered)) {
    if (field.type !== 'string[]' || !subjects.tagSet || test.lowered) {
      throw new Fault(
        test.term,
        "Only tags can be compared with an array, and only in WHERE: tags OVERLAP ('a', 'b').",
      );
    }
    const [tags, set] = [arrayOf(test.value, field.name), subjects.tagSet];
    if (test.kind === 'compare') return sql`${set} ${sql.raw(test.operator)} ${tagSet(tags)}`;
    const shared = tags.map((tag) => contains(session, set, setMember(tag)));
    return chain('or', shared);
  }

  const { operator } = test;
  const literal: Literal = { kind: 'scalar', value: scalarOf(test.value, field.name, session.now), at: test.value.at };
  if (test.lowered && (!isEquality(operator) || typeof literal.value !== 'string')) {
    throw new Fault(test.term, `LOWER goes with = 'text', LIKE or IN, as in LOWER(${field.name}) = 'text'.`);
  }
  if (literal.value === null) return UNKNOWN;
  if (!isEquality(operator)) return ordered(session, field, operator, literal.value);
  const equal = test.lowered
    ? like(session, field, literal as Literal<string>, true)
    : oneOf(session, field, [literal]);
  return operator === '=' ? equal : sql`not (${equal})`;
}

const isEquality = (operator: Operator) => operator === '=' || operator === '<>';

/** A value as the column stores it. Nothing is coerced, so one of another type equals nothing. */
function stored({ type }: Field, value: Scalar) {
  if (type === 'boolean') return typeof value === 'boolean' ? Number(value) : undefined;
  if (type === 'integer') return Number.isSafeInteger(value) ? (value as number) : undefined;
  if (type === 'number') return Number.isFinite(value) ? (value as number) : undefined;
  if (typeof value !== 'string') return undefined;
  return type === 'datetime' ? exactInstant(value) : value;
}

function oneOf({ dialect }: Session, field: Field, literals: Literal[]): Sql {
  const values = literals.flatMap(({ value }) => stored(field, value) ?? []);
  if (!values.length) return sql`${field.value} <> ${field.value}`;
  if (typeof values[0] === 'string') {
    return values.length === 1 ? sql`${field.value} = ${values[0]}` : dialect.among(field.value, values, 'text');
  }
  if (field.type !== 'number') return dialect.among(field.value, values, 'bigint');
  return dialect.among(field.value, values, 'double precision');
}

function lowerIn({ dialect }: Session, field: Field, literals: Literal[]): Sql {
  const texts = literals.map((literal) => {
    if (typeof literal.value === 'string') return lower(literal.value);
    throw new Fault(literal, `LOWER(${field.name}) IN takes strings only, as in ('a', 'b').`);
  });
  if (field.type === 'datetime') return dialect.among(sql`lower(${textOf(dialect, field)})`, texts, 'text');
  const isText = field.type === 'string' || field.type === 'uuid';
  return isText ? dialect.among(field.lower ?? field.value, texts, 'text') : UNKNOWN;
}

/** Two numbers or two booleans compare by value, and anything else as text. */
function ordered({ dialect }: Session, field: Field, operator: Operator, value: NonNullable<Scalar>): Sql {
  const sign = sql.raw(operator);
  if (typeof value === 'number' ? isNumeric(field.type) : typeof value === 'boolean' && field.type === 'boolean') {
    return sql`${field.value} ${sign} cast(${Number(value)} as double precision)`;
  }
  const text = String(value);
  if (field.type === 'datetime') {
    const bound = firstInstantAfter(text, operator === '>=' || operator === '<');
    return operator.startsWith('>') ? sql`${field.value} >= ${bound}` : sql`${field.value} < ${bound}`;
  }
  if (!field.key) return sql`${textOf(dialect, field)} ${sign} ${sortKey(text)}`;
  return sql`(${field.key}, ${field.value}) ${sign} (${sortKey(text)}, ${text})`;
}
