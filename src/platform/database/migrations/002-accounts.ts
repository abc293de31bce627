import type { Migration } from '../schema.js';

/** better-auth's tables, under its names. */
export const accounts: Migration = ({ date, flag }) => [
  `create table "user" (
    id text primary key,
    name text not null,
    email text not null unique,
    "emailVerified" ${flag} not null,
    image text,
    locale text not null default 'en',
    "createdAt" ${date} not null,
    "updatedAt" ${date} not null
  )`,
];
