import type { Migration } from '../schema.js';

/**
 * Without statistics SQLite takes a workspace for ten rows, and scans it sooner than sort one match.
 * These fixed ones (rows in all, then rows for each longer prefix of the index) give the same plans at every size.
 */
const PLANNER_STATISTICS = [
  'analyze sqlite_schema',
  `insert into sqlite_stat1 (tbl, idx, stat) values
    ('cards', 'sqlite_autoindex_cards_1', '100000 1'),
    ('cards', 'cards_by_creation', '100000 50000 10 1'),
    ('cards', 'cards_by_update', '100000 50000 10'),
    ('cards', 'cards_by_front', '100000 50000 1'),
    ('cards', 'cards_by_version', '100000 50000 10'),
    ('cards', 'cards_by_due', '100000 50000 500 5 1 1'),
    ('cards', 'cards_by_review', '50000 25000 1'),
    ('cards', 'cards_by_source', '10000 20 2'),
    ('cards', 'cards_by_import', '50000 25000 1'),
    ('card_tags', 'card_tags', '200000 2 1'),
    ('card_tags', 'card_tags_by_creation', '200000 100000 500 5 1'),
    ('card_tags', 'card_tags_by_due', '200000 100000 500 50 5 1'),
    ('review_events', 'review_events_by_time', '500000 250000 1 1'),
    ('review_events', 'review_events_by_card', '500000 5 1'),
    ('review_events', 'review_events_by_key', '500000 250000 1 1')`,
  'analyze sqlite_schema',
];

export const cards: Migration = ({ sqlite, key }) => {
  const spelled = (name: string) =>
    `${name} ${key} not null, ${name}_lower ${key} not null, ${name}_key ${key} not null`;
  const workspace = `workspace_id ${key} not null references workspaces (id) on delete cascade`;
  const clustered = sqlite ? 'without rowid' : '';
  return [
    `create table workspaces (
      id ${key} primary key,
      owner_id text not null references "user" (id) on delete cascade,
      ${spelled('name')},
      created_at bigint not null,
      desired_retention double precision not null default 0.9,
      learning_steps ${key} not null default '[1,10]',
      relearning_steps ${key} not null default '[10]',
      maximum_interval_days integer not null default 36500,
      enable_fuzz integer not null default 1,
      new_cards_per_day integer,
      fsrs_weights text,
      fit_report text,
      time_zone text not null default 'UTC',
      version bigint not null default 0,
      card_count integer not null default 0,
      event_count integer not null default 0
    )`,
    'create index workspaces_by_owner on workspaces (owner_id, created_at, id)',
    `create table cards (
      id ${key} primary key,
      ${workspace},
      version bigint not null,
      created_at bigint not null,
      updated_at bigint not null,
      suspended integer not null,
      due_at bigint,
      state ${key} not null,
      step integer,
      reps integer not null,
      lapses integer not null,
      stability double precision,
      difficulty double precision,
      last_reviewed_at bigint,
      scheduled_days integer,
      source_ref ${key},
      source_memory_id ${key},
      source_revision integer,
      source_page integer,
      import_key ${key},
      ${spelled('card_type')},
      ${spelled('tags')},
      tags_set ${key} not null,
      ${spelled('front_text')},
      ${spelled('back_text')},
      metadata_lower ${key} not null,
      metadata ${key} not null
    )`,
    'create index cards_by_creation on cards (workspace_id, created_at desc, id)',
    'create index cards_by_update on cards (workspace_id, updated_at)',
    'create index cards_by_front on cards (workspace_id, front_text_key)',
    'create index cards_by_version on cards (workspace_id, version)',
    'create index cards_by_due on cards (workspace_id, due_at, created_at, id, suspended)',
    'create index cards_by_review on cards (workspace_id, last_reviewed_at) where last_reviewed_at is not null',
    'create index cards_by_source on cards (source_memory_id, source_page) where source_memory_id is not null',
    'create unique index cards_by_import on cards (workspace_id, import_key) where import_key is not null',
    `create table card_tags (
      card_id ${key} not null references cards (id) on delete cascade,
      position integer not null,
      workspace_id ${key} not null,
      created_at bigint not null,
      due_at bigint,
      suspended integer not null,
      ${spelled('tag')},
      primary key (card_id, position)
    ) ${clustered}`,
    'create index card_tags_by_creation on card_tags (workspace_id, tag, created_at desc, card_id)',
    'create index card_tags_by_due on card_tags (workspace_id, tag, due_at, created_at, card_id) where suspended = 0',
    `create table tags (
      ${workspace},
      ${spelled('tag')},
      name ${key} not null,
      card_count integer not null,
      primary key (workspace_id, tag)
    )`,
    'create index tags_by_name on tags (workspace_id, name)',
    `create table binned_cards (
      id ${key} primary key,
      ${workspace},
      deleted_at bigint not null,
      source_memory_id ${key},
      source_revision integer,
      card text not null
    )`,
    'create index binned_cards_by_time on binned_cards (workspace_id, deleted_at, id)',
    `create table decks (
      id ${key} primary key,
      ${workspace},
      version bigint not null,
      created_at bigint not null,
      updated_at bigint not null,
      exam_at bigint,
      ${spelled('name')},
      ${spelled('tags')},
      tags_set ${key} not null
    )`,
    'create index decks_by_creation on decks (workspace_id, created_at, id)',
    `create table review_events (
      id ${key} primary key,
      ${workspace},
      card_id ${key} not null,
      replica_id ${key} not null,
      client_event_id ${key} not null,
      rating integer not null,
      reviewed_at bigint not null,
      day integer not null,
      imported integer not null,
      state text not null,
      previous text
    )`,
    'create index review_events_by_time on review_events (workspace_id, reviewed_at, id)',
    'create index review_events_by_card on review_events (card_id, reviewed_at)',
    'create unique index review_events_by_key on review_events (workspace_id, client_event_id, replica_id)',
    `create table media (
      owner_id text not null references "user" (id) on delete cascade,
      hash ${key} not null,
      name text not null,
      media_type text not null,
      size bigint not null,
      primary key (owner_id, hash)
    )`,
    'create index media_by_hash on media (hash)',
    ...(sqlite ? PLANNER_STATISTICS : []),
  ];
};
