import type { Name } from './ast.js';
import { Fault, quoted } from './fault.js';

export type Type =
  'uuid' | 'string' | 'datetime' | 'integer' | 'number' | 'boolean' | 'json' | 'string[]' | 'integer[]';

export interface Column {
  name: string;
  type: Type;
  writable: boolean;
  filterable: boolean;
  sortable: boolean;
  nullable: boolean;
  description: string;
}

/** The flags are W writable, F filterable, S sortable and N nullable. */
export const column = (name: string, type: Type, flags: string, description = ''): Column => ({
  name,
  type,
  writable: flags.includes('W'),
  filterable: flags.includes('F'),
  sortable: flags.includes('S'),
  nullable: flags.includes('N'),
  description,
});

const DELETED_AT = column('deleted_at', 'datetime', 'N', 'Always null: deleted rows are never shown.');

/** All that a statement can name. */
export const SCHEMA = {
  workspace: {
    writable: false,
    description: 'One row: the workspace and its scheduler settings.',
    columns: [
      column('workspace_id', 'uuid', 'FS', 'The id of the workspace.'),
      column('name', 'string', 'FS', 'Its name.'),
      column('created_at', 'datetime', 'FS', 'When it was made.'),
      column('algorithm', 'string', 'FS', 'The scheduler: fsrs-6.'),
      column('desired_retention', 'number', 'FS', 'The chance of recall at which a card falls due.'),
      column('learning_steps_minutes', 'integer[]', '', 'The first intervals of a new card.'),
      column('relearning_steps_minutes', 'integer[]', '', 'The first intervals of a forgotten card.'),
      column('maximum_interval_days', 'integer', 'FS', 'The longest interval.'),
      column('enable_fuzz', 'boolean', 'FS', 'Whether intervals vary a little, so that cards drift apart.'),
    ],
  },
  cards: {
    writable: true,
    description: 'Flashcards and their schedules.',
    columns: [
      column('card_id', 'uuid', 'FS', 'Made by the server.'),
      column('front_text', 'string', 'WFS', 'The question, in Markdown. Required, and not blank.'),
      column('back_text', 'string', 'WFS', 'The answer, in Markdown. Required in an INSERT.'),
      column('card_type', 'string', 'WFS', 'Free text; basic by default.'),
      column('metadata', 'json', '', 'Where an imported card came from.'),
      column('tags', 'string[]', 'WFS', "Written as ('a', 'b'). Assigning replaces the whole list."),
      column('due_at', 'datetime', 'FSN', 'When it is next due. Null until its first review.'),
      column('created_at', 'datetime', 'FS', 'When it was made.'),
      column('reps', 'integer', 'FS', 'How many reviews it has had.'),
      column('lapses', 'integer', 'FS', 'How often it was forgotten after being learnt.'),
      column('updated_at', 'datetime', 'FS', 'Its latest edit or review.'),
      DELETED_AT,
      column('fsrs_card_state', 'string', 'FS', 'new, learning, review or relearning.'),
      column('fsrs_step_index', 'integer', 'FSN', 'Its step while learning or relearning.'),
      column('fsrs_stability', 'number', 'FSN', 'Days until the chance of recall falls to 90%.'),
      column('fsrs_difficulty', 'number', 'FSN', 'From 1 to 10.'),
      column('fsrs_last_reviewed_at', 'datetime', 'FSN', 'Its latest review.'),
      column('fsrs_scheduled_days', 'integer', 'FSN', 'Its interval in days; 0 during steps.'),
      column('suspended', 'boolean', 'WFS', 'A suspended card never comes up for review.'),
      column(
        'source_ref',
        'string',
        'WFSN',
        'The trecho_id of the passage that it cites. Null if not shared with you.',
      ),
      column('source_memory_id', 'string', 'FSN', 'The memoria_id of that passage. Null if not shared with you.'),
    ],
  },
  decks: {
    writable: true,
    description: 'Saved tag filters. A card is in a deck when they share a tag.',
    columns: [
      column('deck_id', 'uuid', 'FS', 'Made by the server.'),
      column('name', 'string', 'WFS', 'Required, and not blank.'),
      column('tags', 'string[]', 'WF', 'With none, the deck covers every card.'),
      column('created_at', 'datetime', 'FS', 'When it was made.'),
      column('updated_at', 'datetime', 'FS', 'Its latest edit.'),
      DELETED_AT,
    ],
  },
  review_events: {
    writable: false,
    description: 'One row for each review. Only submit_review adds one.',
    columns: [
      column('review_event_id', 'uuid', 'FS', 'Made by the server.'),
      column('card_id', 'uuid', 'FS', 'The card, which may have been deleted since.'),
      column('replica_id', 'uuid', 'F', 'Stands for the connection that submitted it.'),
      column('client_event_id', 'string', 'F', 'agent-review: and the reviewId; import: for imported history.'),
      column('rating', 'integer', 'FS', 'Again 0, Hard 1, Good 2, Easy 3.'),
      column('reviewed_at_client', 'datetime', 'FS', 'The same as reviewed_at_server.'),
      column('reviewed_at_server', 'datetime', 'FS', 'When it was answered.'),
    ],
  },
};

export type Resource = keyof typeof SCHEMA;

export function resourceNamed(table: Name): Resource {
  if (Object.hasOwn(SCHEMA, table.name)) return table.name as Resource;
  const tags = table.name.includes('tag') ? ' Tags have no table: use FROM cards UNNEST tags AS tag.' : '';
  throw new Fault(
    table,
    `There is no table ${quoted(table.name)}. The tables are ${Object.keys(SCHEMA).join(', ')}.${tags}`,
  );
}

export const namesOf = (columns: Pick<Column, 'name'>[]) => columns.map(({ name }) => name).join(', ');

const DECKS_ARE_FILTERS =
  " A deck is a saved tag filter and holds no cards: read its tags from decks, then use tags OVERLAP ('a'), or give a card one of them.";

export function columnNamed<Found extends Column>(resource: Resource, columns: Found[], wanted: Name): Found {
  const found = columns.find(({ name }) => name === wanted.name);
  if (found) return found;
  const decks = resource === 'cards' && wanted.name.includes('deck') ? DECKS_ARE_FILTERS : '';
  throw new Fault(
    wanted,
    `${resource} has no column ${quoted(wanted.name)}.${decks} Its columns are ${namesOf(columns)}.`,
  );
}

const USES = { writable: 'written', filterable: 'used in WHERE', sortable: 'used in ORDER BY' };

export function columnFor<Found extends Column>(
  use: keyof typeof USES,
  resource: Resource,
  columns: Found[],
  wanted: Name,
) {
  const found = columnNamed(resource, columns, wanted);
  if (found[use]) return found;
  const note = found.name === 'deleted_at' ? ' Leave it out: deleted rows are never shown.' : '';
  const others = namesOf(columns.filter((other) => other[use]));
  throw new Fault(wanted, `${found.name} cannot be ${USES[use]}.${note} These can: ${others}.`);
}
