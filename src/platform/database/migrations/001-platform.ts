import type { Migration } from '../schema.js';

export const platform: Migration = ({ key }) => [
  'create table installation (name text primary key, value text not null)',
  `create table leases (name ${key} primary key, holder text not null, expires_at bigint not null)`,
  `create table jobs (
    id text primary key,
    lane text not null,
    owner_id text not null,
    subject text not null,
    payload text not null,
    turn bigint not null,
    run_at bigint not null,
    created_at bigint not null,
    claims integer not null default 0,
    attempts integer not null default 0
  )`,
  'create index jobs_in_turn on jobs (lane, turn)',
  'create index jobs_by_owner on jobs (owner_id, lane, turn)',
  'create index jobs_by_subject on jobs (subject)',
];
