import type { Migration } from '../schema.js';

export const access: Migration = ({ serial }) => [
  `create table grants (
    id text primary key,
    owner_id text not null references "user" (id) on delete cascade,
    kind text not null,
    name text not null,
    secret_hash text unique,
    client_id text,
    library text not null,
    cards text not null,
    scope text not null,
    workspace_id text,
    created_at bigint not null,
    expires_at bigint,
    revoked_at bigint,
    last_used_at bigint
  )`,
  'create index grants_by_owner on grants (owner_id, created_at)',
  `create table audit (
    id ${serial},
    at bigint not null,
    owner_id text,
    grant_id text,
    route text not null,
    tool text,
    status integer not null,
    reason text,
    results integer not null,
    turned_away integer not null
  )`,
  'create index audit_by_owner on audit (owner_id, id)',
  'create index audit_by_time on audit (at)',
  'create index audit_turned_away on audit (id) where turned_away = 1',
];
