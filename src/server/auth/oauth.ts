import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { authorize } from '../../access/oauth/authorization.js';
import { type Answer, oauthError } from '../../access/oauth/exchange.js';
import { registerClient } from '../../access/oauth/registration.js';
import { exchangeTokens, revokeToken } from '../../access/oauth/tokens.js';
import { DEFAULT_RESOURCE, RESOURCES, SCOPES } from '../../access/terms.js';
import { reported } from '../../connectors/gate.js';
import type { Services } from '../../connectors/services.js';
import { HTTP_STATUS } from '../../connectors/status.js';
import { refusing, requestFault } from '../replies.js';
import { readBody } from './door.js';
import { networkOf } from './session.js';

const MOST_BODY_BYTES = 2 ** 16;

const serverMetadata = (issuer: string) => ({
  issuer,
  authorization_endpoint: `${issuer}/oauth2/authorize`,
  token_endpoint: `${issuer}/oauth2/token`,
  registration_endpoint: `${issuer}/oauth2/register`,
  revocation_endpoint: `${issuer}/oauth2/revoke`,
  scopes_supported: Object.values(SCOPES),
  response_types_supported: ['code'],
  response_modes_supported: ['query'],
  grant_types_supported: ['authorization_code', 'refresh_token'],
  code_challenge_methods_supported: ['S256'],
  token_endpoint_auth_methods_supported: ['none', 'private_key_jwt'],
  token_endpoint_auth_signing_alg_values_supported: ['RS256', 'PS256', 'ES256', 'EdDSA'],
  revocation_endpoint_auth_methods_supported: ['none'],
  authorization_response_iss_parameter_supported: true,
  client_id_metadata_document_supported: true,
});

const resourceMetadata = (issuer: string, path: string) => ({
  resource: issuer + path,
  resource_name: 'Lembra',
  authorization_servers: [issuer],
  bearer_methods_supported: ['header'],
  scopes_supported: RESOURCES[path],
});

const formOf = ({ body }: FastifyRequest) => new URLSearchParams(String(body ?? ''));

export function oauthRoutes(app: FastifyInstance, services: Services) {
  const { publicUrl } = services.settings;

  /** Open to scripts of any site, since none of these reads a cookie. */
  function open(method: 'GET' | 'POST', url: string, answer: (request: FastifyRequest) => Promise<Answer>) {
    app.route({
      method: [method, 'OPTIONS'],
      url,
      config: { anyOrigin: true },
      bodyLimit: MOST_BODY_BYTES,
      onRequest: async (_, reply) => void reply.header('access-control-allow-origin', '*'),
      async handler(request, reply) {
        if (request.method === 'OPTIONS') {
          return reply
            .code(204)
            .headers({ 'access-control-allow-methods': method, 'access-control-allow-headers': '*' })
            .send();
        }
        const { status, body } = await answer(request);
        return reply.code(status).send(body);
      },
      errorHandler(thrown, request, reply) {
        const error = reported(services, requestFault(thrown), request.id);
        const status = HTTP_STATUS[error.code];
        const bad = url.endsWith('register') ? 'invalid_client_metadata' : 'invalid_request';
        const name = status === 500 ? 'server_error' : status === 429 || status > 500 ? 'temporarily_unavailable' : bad;
        return refusing(reply, error, publicUrl).send(oauthError(name, error.message).body);
      },
    });
  }
  const publish = (name: string, body: Answer['body']) =>
    open('GET', `/.well-known/${name}`, async () => ({ status: 200, body }));

  publish('oauth-authorization-server', serverMetadata(publicUrl));
  publish('oauth-protected-resource', resourceMetadata(publicUrl, DEFAULT_RESOURCE));
  for (const path of Object.keys(RESOURCES))
    publish(`oauth-protected-resource${path}`, resourceMetadata(publicUrl, path));

  open('POST', '/oauth2/register', (request) =>
    registerClient(services, networkOf(request), readBody(request, z.looseObject({}))),
  );
  open('POST', '/oauth2/token', (request) => exchangeTokens(services, formOf(request)));
  open('POST', '/oauth2/revoke', (request) => revokeToken(services, formOf(request)));

  app.get('/oauth2/authorize', { config: { anyOrigin: true } }, async (request, reply) => {
    try {
      return reply.redirect((await authorize(services, new URL(request.url, publicUrl).search)).to);
    } catch (thrown) {
      // A person reads this one.
      const error = reported(services, thrown, request.id);
      return refusing(reply, error, publicUrl).type('text/plain; charset=utf-8').send(error.message);
    }
  });
}
