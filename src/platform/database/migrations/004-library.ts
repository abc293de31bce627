import type { Migration } from '../schema.js';

export const library: Migration = ({ serial, key }) => [
  `create table memories (
    id ${key} primary key,
    owner_id text not null references "user" (id) on delete cascade,
    title text not null,
    title_folded text not null,
    titled integer not null default 0,
    source text not null,
    origin text not null,
    url text,
    link_key text,
    file_key text,
    status text not null,
    stage text,
    progress double precision not null default 0,
    error_code text,
    error_message text,
    upload text,
    forwarded_to text,
    revision integer not null default 0,
    page_count integer not null default 0,
    unread_pages text not null default '[]',
    first_printed_page integer,
    created_at bigint not null,
    deleted_at bigint
  )`,
  'create unique index memories_by_link on memories (owner_id, link_key) where deleted_at is null',
  'create unique index memories_by_file on memories (owner_id, file_key) where deleted_at is null',
  'create index memories_by_owner on memories (owner_id, created_at, id)',
  'create index memories_in_bin on memories (deleted_at) where deleted_at is not null',
  `create table revisions (
    memory_id ${key} not null references memories (id) on delete cascade,
    number integer not null,
    file_hash text not null,
    file_name text not null,
    media_type text not null,
    text_hash text not null,
    page_count integer not null,
    created_at bigint not null,
    primary key (memory_id, number)
  )`,
  `create table pages (
    memory_id ${key} not null references memories (id) on delete cascade,
    revision integer not null,
    number integer not null,
    label text,
    heading text,
    anchor text,
    cues text,
    text text not null,
    primary key (memory_id, revision, number)
  )`,
  `create table items (
    id ${key} primary key,
    owner_id text not null,
    memory_id ${key} not null references memories (id) on delete cascade,
    type text not null,
    text text not null,
    revision integer,
    page integer,
    span_start integer,
    span_end integer,
    done_at bigint,
    created_at bigint not null
  )`,
  'create index items_by_owner on items (owner_id, created_at, id)',
  'create index items_by_page on items (memory_id, page)',
  `create table collections (
    id text primary key,
    owner_id text not null references "user" (id) on delete cascade,
    name text not null,
    name_folded ${key} not null,
    created_at bigint not null,
    unique (owner_id, name_folded)
  )`,
  `create table collection_members (
    collection_id text not null references collections (id) on delete cascade,
    memory_id ${key} not null references memories (id) on delete cascade,
    position integer not null,
    primary key (collection_id, memory_id)
  )`,
  'create index collection_members_by_memory on collection_members (memory_id)',
  `create table index_outbox (
    id ${serial},
    owner_id text not null,
    memory_id ${key} not null,
    page integer,
    item_id text,
    created_at bigint not null
  )`,
  'create index index_outbox_by_memory on index_outbox (memory_id)',
];
