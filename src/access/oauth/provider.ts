import { cimd } from '@better-auth/cimd';
import { oauthProvider } from '@better-auth/oauth-provider';
import { APIError } from 'better-auth/api';
import { SECOND } from '../../platform/clock.js';
import { createFetcher } from '../../platform/fetcher.js';
import type { AccessServices } from '../access.js';
import { ACCESS_TOKEN_PREFIX, hashSecret } from '../secrets.js';
import { CONSENT_PAGE, LIFETIME_MS, REFRESH_TOKEN_PREFIX, RESOURCES, SCOPES } from '../terms.js';
import { forgetUnusedClients } from './clients.js';
import { connectionBeingAllowed, isLive } from './connections.js';

/** better-auth as the authorisation server. */
export function oauthPlugins({ db, settings }: AccessServices) {
  const provider = oauthProvider({
    // The page signs the person in by itself.
    loginPage: CONSENT_PAGE,
    consentPage: CONSENT_PAGE,
    postLogin: {
      page: CONSENT_PAGE,
      shouldRedirect: () => false,
      // Outside a consent there is none, so no earlier consent is found: the person is asked every time.
      consentReferenceId: () => connectionBeingAllowed.getStore(),
    },
    scopes: Object.values(SCOPES),
    resources: Object.keys(RESOURCES).map((path) => settings.publicUrl + path),
    enforcePerClientResources: false,
    grantTypes: ['authorization_code', 'refresh_token'],
    allowDynamicClientRegistration: true,
    allowUnauthenticatedClientRegistration: true,
    disableJwtPlugin: true,
    storeTokens: { hash: hashSecret },
    prefix: { opaqueAccessToken: ACCESS_TOKEN_PREFIX, refreshToken: REFRESH_TOKEN_PREFIX },
    codeExpiresIn: LIFETIME_MS.code / SECOND,
    accessTokenExpiresIn: LIFETIME_MS.accessToken / SECOND,
    refreshTokenExpiresIn: LIFETIME_MS.refreshToken / SECOND,
    refreshTokenReuseInterval: LIFETIME_MS.reuse / SECOND,
    // The one hook that sees a code before its tokens are made.
    async customTokenResponseFields({ verificationValue: code }) {
      if (!code || (await isLive(db, code.referenceId))) return {};
      throw new APIError('BAD_REQUEST', { error: 'invalid_grant', error_description: 'This connection was revoked.' });
    },
  });
  const documents = cimd({
    fetchClientMetadataResource: createFetcher(settings, { maxBytes: 2 ** 16, seconds: 10, redirects: false }),
    onClientCreated: () => forgetUnusedClients(db),
  });
  return [provider, documents] as const;
}
