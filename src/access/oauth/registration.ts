import { z } from 'zod';
import { MINUTE } from '../../platform/clock.js';
import type { AccessServices } from '../access.js';
import { throttle } from '../throttle.js';
import { forgetUnusedClients, plainName } from './clients.js';
import { type Answer, askProvider, oauthError } from './exchange.js';

const metadata = z.object({
  redirect_uris: z.array(z.string().max(1000)).min(1).max(10),
  client_name: z.string().max(255).transform(plainName).optional().catch(undefined),
});

/** Every client is a public one, known by its redirects. Nothing else that it sends is kept. */
export async function registerClient(services: AccessServices, network: string, given: object): Promise<Answer> {
  await throttle(services, `register ${network}`, [60, MINUTE]);
  const { data } = metadata.safeParse(given);
  if (!data) return oauthError('invalid_redirect_uri', 'Give 1 to 10 redirect_uris, of at most 1,000 characters each.');
  const answer = await askProvider(services, 'register', {
    redirect_uris: data.redirect_uris,
    client_name: data.client_name || undefined,
    // The kind that may redirect to loopback and to an app's own scheme, as well as to https.
    application_type: 'native',
    token_endpoint_auth_method: 'none',
    grant_types: ['authorization_code', 'refresh_token'],
  });
  await forgetUnusedClients(services.db);
  return answer;
}
