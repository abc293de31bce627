import { createHash } from 'node:crypto';
import { LembraError } from '../platform/errors.js';
import { randomId } from '../platform/ids.js';

export const ACCESS_TOKEN_PREFIX = 'fco_';

export const newSecret = (kind: 'token' | 'key') =>
  kind === 'token' ? `fixa_mcp_${randomId(40)}` : `fca_${`${randomId(8)}_${randomId(26)}`.toUpperCase()}`;

/** Secrets are long and random, so a fast hash is enough. */
export const hashSecret = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** The secret in an `Authorization` header, spelt as it was issued. */
export function presentedSecret(authorization: string | undefined): { secret: string; oauth: boolean } {
  if (!authorization?.trim()) {
    throw new LembraError('missing_token', 'Send a credential in the header "Authorization: Bearer TOKEN".');
  }
  const secret = /^\s*(?:bearer|apikey)\s+(.*\S)/i.exec(authorization)?.[1] ?? '';
  if (/^fixa_mcp_[\w-]{16,200}$/.test(secret)) return { secret, oauth: false };
  if (secret.startsWith(ACCESS_TOKEN_PREFIX) && /^[\w-]{20,200}$/.test(secret)) return { secret, oauth: true };
  // A key may be read aloud or copied by hand.
  const key = /^FCA(_[0-9A-Z]{8}_[0-9A-Z]{26})$/.exec(secret.replace(/[\s-]/g, '').toUpperCase());
  if (key) return { secret: `fca${key[1]}`, oauth: false };
  throw new LembraError(
    'malformed_token',
    'That is not a Lembra credential. Send "Bearer" and a whole token (fixa_mcp_...) or key (fca_...).',
  );
}
