import type { Migration } from '../schema.js';

const OF_USER = 'references "user" (id) on delete cascade';
const OF_CLIENT = 'not null references "oauthClient" ("clientId") on delete cascade';

/** better-auth's tables, under its names, with lists and objects as JSON text. The last two are our own. */
export const accounts: Migration = ({ date, flag }) => {
  const stamps = `"createdAt" ${date} not null, "updatedAt" ${date} not null`;
  const consented = `"clientId" text ${OF_CLIENT}, "userId" text ${OF_USER}, "referenceId" text,
    scopes text not null, resources text, "requestedUserInfoClaims" text`;
  // `sessionId` has no foreign key: a connection outlives the session in which it was allowed.
  const issued = `id text primary key, token text not null unique, ${consented}, "sessionId" text,
    "authorizationCodeId" text, confirmation text, "createdAt" ${date} not null, "expiresAt" ${date} not null,
    revoked ${date}`;
  const tokenKeys = ['clientId', 'userId', 'sessionId', 'referenceId', 'authorizationCodeId'];
  const indexes = (table: string, ...columns: string[]) =>
    columns.map((column) => `create index "${table}_by_${column}" on "${table}" ("${column}")`);
  return [
    `create table "user" (
      id text primary key,
      name text not null,
      email text not null unique,
      "emailVerified" ${flag} not null,
      image text,
      locale text not null default 'en',
      claimed integer not null default 0,
      ${stamps}
    )`,
    `create table session (
      id text primary key, token text not null unique, "userId" text not null ${OF_USER},
      "ipAddress" text, "userAgent" text, "expiresAt" ${date} not null, ${stamps}
    )`,
    `create table account (
      id text primary key, "userId" text not null ${OF_USER}, "providerId" text not null, "accountId" text not null,
      password text, "accessToken" text, "refreshToken" text, "idToken" text, scope text,
      "accessTokenExpiresAt" ${date}, "refreshTokenExpiresAt" ${date}, ${stamps},
      unique ("userId", "providerId")
    )`,
    `create table verification (
      id text primary key, identifier text not null, value text not null, "expiresAt" ${date} not null, ${stamps}
    )`,
    `create table "oauthClient" (
      id text primary key, "clientId" text not null unique, "clientSecret" text, "clientDiscoveryId" text,
      "userId" text ${OF_USER}, "referenceId" text, name text, uri text, icon text, contacts text, tos text, policy text,
      "softwareId" text, "softwareVersion" text, "softwareStatement" text, "applicationType" text, "subjectType" text,
      "redirectUris" text not null, "postLogoutRedirectUris" text, "backchannelLogoutUri" text,
      scopes text, "clientCredentialsScopes" text, "grantTypes" text, "responseTypes" text,
      "tokenEndpointAuthMethod" text, jwks text, "jwksUri" text, metadata text,
      disabled ${flag}, "skipConsent" ${flag}, "enableEndSession" ${flag}, "backchannelLogoutSessionRequired" ${flag},
      "requirePKCE" ${flag}, "dpopBoundAccessTokens" ${flag}, "createdAt" ${date}, "updatedAt" ${date}
    )`,
    `create table "oauthResource" (
      id text primary key, identifier text not null unique, name text not null,
      "accessTokenTtl" integer, "refreshTokenTtl" integer, "signingAlgorithm" text, "signingKeyId" text,
      "allowedScopes" text, "customClaims" text, "dpopBoundAccessTokensRequired" ${flag}, disabled ${flag},
      "policyVersion" integer, metadata text, "createdAt" ${date}, "updatedAt" ${date}
    )`,
    `create table "oauthClientResource" (
      id text primary key, "clientId" text ${OF_CLIENT},
      "resourceId" text not null references "oauthResource" (identifier) on delete cascade,
      metadata text, "createdAt" ${date}, unique ("clientId", "resourceId")
    )`,
    `create table "oauthClientAssertion" (id text primary key, "expiresAt" ${date} not null)`,
    `create table "oauthConsent" (id text primary key, ${consented}, ${stamps})`,
    `create table "oauthRefreshToken" (
      ${issued}, "authTime" ${date}, "rotatedAt" ${date},
      "rotationReplayResponse" text, "rotationReplayExpiresAt" ${date}
    )`,
    `create table "oauthAccessToken" (${issued}, "refreshId" text, revoked_at bigint)`,
    `create table account_links (
      id text primary key,
      secret_hash text not null unique,
      kind text not null,
      email text not null,
      owner_id text ${OF_USER},
      expires_at bigint not null
    )`,
    `create table code_challenges (
      secret_hash text primary key,
      challenge_id text not null,
      email text not null,
      network text not null,
      state text not null,
      attempts integer not null,
      expires_at bigint not null
    )`,
    ...indexes('session', 'userId'),
    ...indexes('verification', 'identifier'),
    ...indexes('oauthConsent', 'clientId', 'userId'),
    ...indexes('oauthRefreshToken', ...tokenKeys),
    ...indexes('oauthAccessToken', ...tokenKeys),
    ...indexes('code_challenges', 'email', 'network'),
  ];
};
