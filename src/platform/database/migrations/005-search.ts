import type { Migration } from '../schema.js';

/** Keys arrive analysed and parted by spaces, so the tokenizer has only to leave them whole. */
const FTS5 = `create virtual table index_chunks using fts5(
  keys, place unindexed,
  content = '', contentless_delete = 1, contentless_unindexed = 1, detail = none,
  tokenize = "ascii tokenchars '_.,+#@'"
)`;

export const search: Migration = ({ sqlite, serial, key }) => [
  'create table index_identity (slot integer primary key, name text not null)',
  `create table index_parts (
    id ${serial},
    owner_id text not null,
    memory_id ${key} not null,
    unit text not null,
    revision integer not null,
    chunks integer not null,
    tally text not null
  )`,
  'create index index_parts_by_memory on index_parts (memory_id, unit)',
  'create index index_parts_by_owner on index_parts (owner_id)',
  `create table index_statistics (
    owner_id ${key} not null,
    key ${key} not null,
    count integer not null,
    primary key (owner_id, key)
  ) ${sqlite ? 'without rowid' : 'with (fillfactor = 70)'}`,
  `create table index_gaps (memory_id ${key} primary key, owner_id text not null)`,
  'create index index_gaps_by_owner on index_gaps (owner_id)',
  ...(sqlite ? [FTS5] : []),
];
