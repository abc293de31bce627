import type { AccessServices } from '../access.js';
import type { Grant } from '../caller.js';

/** The connection behind an OAuth access token that was issued for `resource`, and when that token expires. */
export async function findAccessToken(
  _services: AccessServices,
  _token: string,
  _resource: string | undefined,
): Promise<{ grant: Grant; expiresAt: number } | undefined> {
  return undefined;
}
