import { sql } from 'kysely';
import { lower } from '../spelling.js';
import type { Literal } from './ast.js';
import { chain, type Sql } from './dialects.js';
import { Fault } from './fault.js';
import { type Field, textOf } from './fields.js';
import type { Type } from './schema.js';
import type { Session } from './session.js';

/** One search of one text cannot be interrupted, and takes up to the product of their lengths. */
const MAX_SEARCH_LENGTH = 1000;
const MAX_FIXED_PATTERN_LENGTH = 10_000;

const timed = ({ dialect, deadline }: Session, sought: string, search: Sql) =>
  sql`(${dialect.inTime(deadline, sought.length > 30 ? 1 : 16)} and ${search})`;

export const contains = ({ dialect }: Session, text: Sql, part: string) => sql`${dialect.position(text, part)} > 0`;

export const hasWildcard = (pattern: string) => /[%_]/.test(pattern);

export function like(session: Session, field: Field, pattern: Literal<string>, anyCase: boolean): Sql {
  if (field.type === 'string[]') {
    const forms = "tags OVERLAP ('a'), or FROM cards UNNEST tags AS tag WHERE tag ILIKE 'a%'";
    throw new Fault(pattern, `tags is an array, and a pattern needs text. Use ${forms}.`);
  }
  if (!['string', 'uuid', 'datetime'].includes(field.type)) {
    throw new Fault(pattern, `${field.name} is of type ${field.type}, and a pattern needs text. Use =, <, > or IN.`);
  }
  const sought = anyCase ? lower(pattern.value) : pattern.value;
  let text = textOf(session.dialect, field);
  if (anyCase) text = field.lower ?? sql`lower(${text})`;
  if (!hasWildcard(sought)) return sql`${text} = ${sought}`;
  const most = sought.includes('%') ? MAX_SEARCH_LENGTH : MAX_FIXED_PATTERN_LENGTH;
  if (sought.length > most) {
    throw new Fault(
      pattern,
      `This pattern may have at most ${most} characters. For a whole text, use LOWER(col) IN ('text').`,
    );
  }
  return timed(session, sought, session.dialect.like(text, sought));
}

/** The characters that a type's text is made of. Most searches can then pass over its columns. */
const ALPHABETS: Partial<Record<Type, RegExp>> = {
  uuid: /^[\da-f-]+$/,
  datetime: /^[\d:.tz-]+$/,
  integer: /^\d+$/,
  number: /^[\d.]+$/,
};

/** These hold Markdown, where a phrase that the learner sees may run through the asterisks of emphasis. */
const SIDES = ['front_text', 'back_text'];

export function match(session: Session, fields: Field[], needle: Literal<string>): Sql {
  const sought = lower(needle.value.trim());
  if (!sought || sought.length > MAX_SEARCH_LENGTH) {
    throw new Fault(needle, `MATCH takes from 1 to ${MAX_SEARCH_LENGTH} characters, as in MATCH('photosynthesis').`);
  }
  const searches = fields
    // Every card that is not suspended would match "false".
    .filter(({ name, type }) => name !== 'suspended' && (ALPHABETS[type]?.test(sought) ?? true))
    .map((field) => {
      const text = field.lower ?? textOf(session.dialect, field);
      const found = contains(session, text, field.type === 'datetime' ? sought.toUpperCase() : sought);
      if (sought.includes(' ') && SIDES.includes(field.name)) {
        const unmarked = contains(session, sql`replace(${text}, '*', '')`, sought);
        return sql`(${found} or (${contains(session, text, '*')} and ${unmarked}))`;
      }
      return field.nullable ? sql`coalesce(${found}, false)` : found;
    });
  return timed(session, sought, chain('or', searches));
}
