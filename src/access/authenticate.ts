import { LembraError } from '../platform/errors.js';
import type { AccessServices } from './access.js';
import { actAsGrant, type Caller, type Grant } from './caller.js';
import { findAccessToken } from './oauth/access-tokens.js';
import { hashSecret, presentedSecret } from './secrets.js';

export interface Presented {
  authorization: string | undefined;
  /** The path of the MCP endpoint that this call belongs to. Where there is none, OAuth tokens are not taken. */
  resource?: string;
}

/** `identified` hears of the grant even if it is then refused, so that its owner can see the attempt. */
export async function authenticate(
  services: AccessServices,
  { authorization, resource }: Presented,
  identified: (grant: Grant) => void = () => {},
): Promise<Caller> {
  const { secret, oauth } = presentedSecret(authorization);
  const found = oauth ? await findAccessToken(services, secret, resource) : await findCredential(services, secret);
  if (!found) throw new LembraError('invalid_token', 'This credential is not known here. Check it, or connect again.');
  identified(found.grant);
  if (found.grant.revoked_at !== null) {
    throw new LembraError('token_revoked', 'This credential was revoked. Ask its owner for a new one.');
  }
  if (found.expiresAt !== null && found.expiresAt <= services.clock()) {
    throw new LembraError('token_expired', 'This credential has expired. Refresh it, or create a new one.');
  }
  return actAsGrant(found.grant);
}

async function findCredential({ db, grantCache }: AccessServices, secret: string) {
  const hash = hashSecret(secret);
  const load = () => db.selectFrom('grants').selectAll().where('secret_hash', '=', hash).executeTakeFirst();
  const grant = await grantCache.find(hash, load);
  return grant && { grant, expiresAt: grant.expires_at };
}
