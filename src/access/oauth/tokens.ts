import { iso, SECOND } from '../../platform/clock.js';
import type { Database } from '../../platform/database/database.js';
import { withLease } from '../../platform/leases.js';
import type { Platform } from '../../platform/platform.js';
import type { AccessServices } from '../access.js';
import { actAsOwner } from '../caller.js';
import { revokeGrant } from '../grants.js';
import { ACCESS_TOKEN_PREFIX, hashSecret } from '../secrets.js';
import { LIFETIME_MS, REFRESH_TOKEN_PREFIX } from '../terms.js';
import { type Answer, askProvider, normalResource, oauthError } from './exchange.js';

const findRefreshToken = (db: Database, token: string) =>
  db
    .selectFrom('oauthRefreshToken as token')
    .innerJoin('grants', 'grants.id', 'token.referenceId')
    .select(['grants.id', 'owner_id', 'revoked_at', 'rotatedAt'])
    .where('token', '=', hashSecret(token.slice(REFRESH_TOKEN_PREFIX.length)))
    .executeTakeFirst();

const revokeAccessTokens = ({ db, clock }: AccessServices) =>
  // Parted from its code, or better-auth would delete it and its holder could not be told why it stopped working.
  db.updateTable('oauthAccessToken').set({ revoked_at: clock(), authorizationCodeId: null });

/** Once a second refresh can no longer be answered, the new tokens are at rest only as hashes. */
export async function forgetReplays({ db, clock }: Pick<Platform, 'db' | 'clock'>, connectionId?: string) {
  await db
    .updateTable('oauthRefreshToken')
    .set({ rotationReplayResponse: null })
    .where('rotationReplayResponse', 'is not', null)
    .where('rotatedAt', '<', iso(clock() - LIFETIME_MS.reuse))
    .$if(Boolean(connectionId), (update) => update.where('referenceId', '=', connectionId ?? ''))
    .execute();
}

async function issue(services: AccessServices, form: URLSearchParams) {
  const { db, clock } = services;
  const answer = await askProvider(services, 'token', form);
  const connection = await findRefreshToken(db, String(answer.body.refresh_token));
  if (connection) {
    const expires_at = clock() + LIFETIME_MS.refreshToken;
    await db.updateTable('grants').set({ expires_at }).where('id', '=', connection.id).execute();
  }
  return answer;
}

async function refresh(services: AccessServices, form: URLSearchParams, token: string) {
  const connection = await findRefreshToken(services.db, token);
  if (!connection || connection.revoked_at !== null) {
    return oauthError('invalid_grant', 'This connection was revoked. Authorise it again.');
  }
  const { id, owner_id, rotatedAt } = connection;
  if (rotatedAt && new Date(rotatedAt).getTime() + LIFETIME_MS.reuse <= services.clock()) {
    await revokeGrant(services, actAsOwner(owner_id), id);
    return oauthError('invalid_grant', 'This refresh token was already used, so its connection is now revoked.');
  }
  // If this process ends first, the hourly chores do it.
  setTimeout(() => forgetReplays(services, id).catch(() => {}), LIFETIME_MS.reuse + 2 * SECOND).unref();
  return issue(services, form);
}

/** The token endpoint. */
export async function exchangeTokens(services: AccessServices, form: URLSearchParams): Promise<Answer> {
  // What is checked here must be what better-auth then reads.
  if (new Set(form.keys()).size < form.size) return oauthError('invalid_request', 'Send each parameter once.');
  const resource = form.get('resource');
  if (resource) form.set('resource', normalResource(services.settings.publicUrl, resource));
  // Rights are the connection's. A narrower scope would only cost the client its refresh token.
  form.delete('scope');
  const token = form.get('refresh_token');
  if (form.get('grant_type') === 'refresh_token' && token) {
    const connection = await findRefreshToken(services.db, token);
    if (!connection) return oauthError('invalid_grant', 'This refresh token is not known here. Authorise again.');
    // One at a time on every replica: the second of two parallel refreshes then gets the first one's answer.
    return withLease(services, `refresh:${connection.id}`, () => refresh(services, form, token));
  }
  const code = form.get('code');
  if (code) await revokeAccessTokens(services).where('authorizationCodeId', '=', hashSecret(code)).execute();
  return issue(services, form);
}

/** The revocation endpoint. A refresh token ends its whole connection, and an access token only itself. */
export async function revokeToken(services: AccessServices, form: URLSearchParams): Promise<Answer> {
  const token = form.get('token');
  if (!token) return oauthError('invalid_request', 'Send the token to revoke as "token".');
  // Whoever holds a token could do worse with it, so no client needs to prove itself.
  if (token.startsWith(ACCESS_TOKEN_PREFIX)) {
    await revokeAccessTokens(services)
      .where('token', '=', hashSecret(token.slice(ACCESS_TOKEN_PREFIX.length)))
      .execute();
  }
  const connection = await findRefreshToken(services.db, token);
  if (connection) await revokeGrant(services, actAsOwner(connection.owner_id), connection.id);
  return { status: 200, body: {} };
}
