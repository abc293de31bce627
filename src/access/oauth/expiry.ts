import { DAY, iso } from '../../platform/clock.js';
import type { Platform } from '../../platform/platform.js';
import { forgetReplays } from './tokens.js';

/** Short-lived secrets, session tokens among them in the clear. A backup skips these, and no other table refers to them. */
export const SESSION_TABLES = ['session', 'verification', 'code_challenges', 'account_links', 'oauthClientAssertion'];

export async function forgetExpiredAuth({ db, clock }: Pick<Platform, 'db' | 'clock'>) {
  const now = clock();
  const expired = (
    table: 'session' | 'verification' | `oauth${'ClientAssertion' | 'RefreshToken' | 'AccessToken'}`,
    days = 0,
  ) => db.deleteFrom(table).where('expiresAt', '<', iso(now - days * DAY));
  const deletions = [
    expired('session'),
    expired('verification'),
    expired('oauthClientAssertion'),
    expired('oauthRefreshToken'),
    // Kept a while, so that a client that comes back with one is told that it expired.
    expired('oauthAccessToken', 7),
    // Kept a while, so that a replay is known for one.
    db.deleteFrom('oauthRefreshToken').where('rotatedAt', '<', iso(now - 90 * DAY)),
    db.deleteFrom('account_links').where('expires_at', '<', now),
    // The limits on mail look back one day.
    db.deleteFrom('code_challenges').where('expires_at', '<', now - DAY),
  ];
  for (const deletion of deletions) await deletion.execute();
  await forgetReplays({ db, clock });
}
