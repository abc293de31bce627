import type { Content } from '../card.js';
import type { DeckChange } from '../decks.js';
import type { Name, Value, Write } from './ast.js';
import { Fault } from './fault.js';
import { MAX_ROWS } from './results.js';
import { type Column, columnFor, resourceNamed, SCHEMA } from './schema.js';
import { arrayOf } from './values.js';

export type Writable = 'cards' | 'decks';

/** The values of one row of an INSERT, or of an UPDATE's SET. */
export type Change = Partial<Content> & DeckChange & { sourceRef?: string | null };

const PROPERTIES: Record<string, keyof Change> = {
  front_text: 'frontText',
  back_text: 'backText',
  card_type: 'cardType',
  source_ref: 'sourceRef',
};

const REQUIRED = { cards: ['front_text', 'back_text'], decks: ['name'] };

export function writableNamed(table: Name): Writable {
  const resource = resourceNamed(table);
  if (resource === 'cards' || resource === 'decks') return resource;
  throw new Fault(
    table,
    `${resource} is read-only. Only cards and decks can be written; submit_review records a review.`,
  );
}

function written({ name, type, nullable }: Column, value: Value) {
  if (type === 'string[]') return arrayOf(value, name);
  if (value.kind === 'scalar' && (value.value === null ? nullable : typeof value.value === type)) return value.value;
  const form = type === 'boolean' ? 'TRUE or FALSE' : `a string in single quotes${nullable ? ', or NULL' : ''}`;
  throw new Fault(value, `${name} takes ${form}.`);
}

/** Checks the columns and values of a write against the schema. */
export function changesOf(resource: Writable, write: Write): Change[] {
  if (write.kind === 'delete') return [];
  const named = new Set<string>();
  const columns = write.columns.map((wanted) => {
    if (named.has(wanted.name)) throw new Fault(wanted, `${wanted.name} is named twice. Name each column once.`);
    named.add(wanted.name);
    return columnFor('writable', resource, SCHEMA[resource].columns, wanted);
  });
  const change = (values: Value[]): Change =>
    Object.fromEntries(
      columns.map((column, at) => [PROPERTIES[column.name] ?? column.name, written(column, values[at] as Value)]),
    );
  if (write.kind === 'update') return [change(write.values)];

  if (REQUIRED[resource].some((name) => !named.has(name))) {
    throw new Fault(write.table, `An INSERT INTO ${resource} needs ${REQUIRED[resource].join(' and ')}.`);
  }
  return write.rows.map((row, index) => {
    if (index === MAX_ROWS) {
      throw new Fault(row, `An INSERT may have at most ${MAX_ROWS} rows. Split it into several, joined by ";".`);
    }
    if (row.values.length === columns.length) return change(row.values);
    const counts = `${row.values.length} values for ${columns.length} columns`;
    throw new Fault(row, `Row ${index + 1} has ${counts}. Tags are one value, in parentheses: ('a', 'b').`);
  });
}
