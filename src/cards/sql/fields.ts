import { sql } from 'kysely';
import { iso } from '../../platform/clock.js';
import { citable } from '../sources.js';
import type { Dialect, Sql } from './dialects.js';
import { type Column, type Resource, SCHEMA, type Type } from './schema.js';
import type { Session } from './session.js';

/** A column with the SQL that reads it. Text that the server makes is in lower case, and has no other forms. */
export interface Field extends Column {
  value: Sql;
  lower?: Sql;
  key?: Sql;
}

type Forms = Pick<Field, 'value' | 'lower' | 'key'>;

export const TABLES = { workspace: 'workspaces', cards: 'cards', decks: 'decks', review_events: 'review_events' };

export const spelled = (stored: string): Forms => ({
  value: sql.raw(stored),
  lower: sql.raw(`${stored}_lower`),
  key: sql.raw(`${stored}_key`),
});

const SPELLED = ['name', 'front_text', 'back_text', 'card_type', 'tags'];

const STORED_AS: Record<string, string> = {
  'workspace.workspace_id': 'id',
  'workspace.learning_steps_minutes': 'learning_steps',
  'workspace.relearning_steps_minutes': 'relearning_steps',
  'cards.card_id': 'id',
  'cards.fsrs_card_state': 'state',
  'cards.fsrs_step_index': 'step',
  'cards.fsrs_stability': 'stability',
  'cards.fsrs_difficulty': 'difficulty',
  'cards.fsrs_last_reviewed_at': 'last_reviewed_at',
  'cards.fsrs_scheduled_days': 'scheduled_days',
  'decks.deck_id': 'id',
  'review_events.review_event_id': 'id',
  'review_events.reviewed_at_client': 'reviewed_at',
  'review_events.reviewed_at_server': 'reviewed_at',
};

function forms(resource: Resource, name: string): Forms {
  const stored = `${TABLES[resource]}.${STORED_AS[`${resource}.${name}`] ?? name}`;
  if (SPELLED.includes(name)) return spelled(stored);
  if (name === 'metadata') return { value: sql.raw(stored), lower: sql.raw(`${stored}_lower`) };
  if (name === 'deleted_at') return { value: sql`cast(null as bigint)` };
  if (name === 'algorithm') return { value: sql`substr('fsrs-6' || workspaces.id, 1, 6)` };
  return { value: sql.raw(stored) };
}

const FIELDS = Object.fromEntries(
  Object.entries(SCHEMA).map(([resource, { columns }]) => [
    resource,
    columns.map((column) => ({ ...column, ...forms(resource as Resource, column.name) })),
  ]),
) as Record<Resource, Field[]>;

/** A source outside the caller's scope is null here, and so in every clause. */
export function fieldsOf({ db, caller }: Session, resource: Resource): Field[] {
  if (resource !== 'cards') return FIELDS[resource];
  const visible = citable(db, caller);
  return FIELDS.cards.map((field) =>
    field.name.startsWith('source_') ? { ...field, value: sql`(case when ${visible} then ${field.value} end)` } : field,
  );
}

export const isNumeric = (type: Type) => type === 'integer' || type === 'number';

/** The value as a result spells it. */
export function textOf(dialect: Dialect, { type, value }: Field): Sql {
  if (type === 'datetime') return dialect.instantText(value);
  if (type === 'boolean') return sql`(case ${value} when 1 then 'true' when 0 then 'false' end)`;
  return isNumeric(type) ? dialect.numberText(value) : value;
}

/** A field under the name that it has in the result. */
export interface Output {
  name: string;
  field: Field;
}

export const selectList = (outputs: Output[]) =>
  sql.join(outputs.map(({ field }, index) => sql`${field.value} as ${sql.raw(`c${index}`)}`));

function decode(type: Type, stored: unknown) {
  if (stored === null) return null;
  if (type === 'datetime') return iso(stored as number);
  if (type === 'boolean') return stored === 1;
  return type === 'json' || type.endsWith('[]') ? JSON.parse(stored as string) : stored;
}

export type Row = Record<string, unknown>;

export const resultRow = (outputs: Output[], stored: Row): Row =>
  Object.fromEntries(outputs.map(({ name, field }, index) => [name, decode(field.type, stored[`c${index}`])]));
