import type { Database } from '../platform/database/database.js';
import type { AccessServices } from './access.js';
import type { Auth } from './better-auth.js';

const loaded = new WeakMap<Database, Promise<Auth>>();

/** better-auth is heavy, so the first request that needs it loads it. Never call it inside a transaction. */
export function authOf(services: AccessServices): Promise<Auth> {
  const { db } = services;
  const known = loaded.get(db);
  if (known) return known;
  const auth = import('./better-auth.js').then(({ openAuth }) => openAuth(services));
  loaded.set(db, auth);
  auth.catch(() => loaded.delete(db));
  return auth;
}

/** For `catch`: the code of one of better-auth's own refusals. Anything else is thrown again. */
export function refusalCode(thrown: unknown): string {
  const { statusCode = 500, body } = thrown as { statusCode?: number; body?: { code?: string } };
  if (statusCode < 500 && body?.code) return body.code;
  throw thrown;
}
