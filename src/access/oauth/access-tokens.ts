import { LembraError } from '../../platform/errors.js';
import type { AccessServices } from '../access.js';
import type { Grant } from '../caller.js';
import { ACCESS_TOKEN_PREFIX, hashSecret } from '../secrets.js';

/** The connection behind an OAuth access token that was issued for `resource`, and when that token expires. */
export async function findAccessToken(
  { db, settings }: AccessServices,
  token: string,
  resource: string | undefined,
): Promise<{ grant: Grant; expiresAt: number } | undefined> {
  const row = await db
    .selectFrom('oauthAccessToken as token')
    .innerJoin('grants', 'grants.id', 'token.referenceId')
    .selectAll('grants')
    .select(['token.resources', 'token.expiresAt', 'token.revoked_at as revokedAlone'])
    .where('token.token', '=', hashSecret(token.slice(ACCESS_TOKEN_PREFIX.length)))
    .executeTakeFirst();
  if (!row) return undefined;
  const { resources, expiresAt, revokedAlone, ...grant } = row;
  const audience: string[] = JSON.parse(resources ?? '[]');
  if (!resource || !audience.includes(settings.publicUrl + resource)) {
    throw new LembraError('invalid_token', `This access token is only for ${audience.join(', ')}.`);
  }
  return {
    grant: { ...grant, revoked_at: grant.revoked_at ?? revokedAlone },
    expiresAt: new Date(expiresAt).getTime(),
  };
}
