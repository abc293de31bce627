import { DAY, iso } from '../../platform/clock.js';
import type { Platform } from '../../platform/platform.js';

/** Short-lived secrets, session tokens among them in the clear. A backup skips these, and no other table refers to them. */
export const SESSION_TABLES = ['session', 'verification', 'code_challenges', 'account_links', 'oauthClientAssertion'];

export async function forgetExpiredAuth({ db, clock }: Pick<Platform, 'db' | 'clock'>) {
  const now = clock();
  for (const table of ['session', 'verification', 'oauthClientAssertion', 'oauthRefreshToken'] as const) {
    await db.deleteFrom(table).where('expiresAt', '<', iso(now)).execute();
  }
  for (const table of ['account_links', 'code_challenges'] as const) {
    await db.deleteFrom(table).where('expires_at', '<', now).execute();
  }
  // Kept a while, so that a client that comes back with one is told that it expired.
  await db
    .deleteFrom('oauthAccessToken')
    .where('expiresAt', '<', iso(now - 7 * DAY))
    .execute();
}
