import { createHash, randomBytes } from 'node:crypto';
import { WHOLE_LIBRARY } from '../../src/access/scope.js';
import { signIn, visitor } from './session.js';

export const REDIRECT = 'http://127.0.0.1:33418/callback';
export const EVERYTHING = { library: 'read', cards: 'write', scope: WHOLE_LIBRARY };

const given = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export const register = (app, fields = {}) =>
  app.http('/oauth2/register', { json: { client_name: 'Tutor', redirect_uris: [REDIRECT], ...fields } });

/** An OAuth client that takes each step by hand, so that a test can change any of them. */
export async function oauthClient(app, clientId?) {
  const client_id = clientId ?? (await register(app)).body.client_id;
  const code_verifier = randomBytes(32).toString('base64url');
  const request = {
    client_id,
    redirect_uri: REDIRECT,
    response_type: 'code',
    state: 'a b&c',
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    resource: `${app.url}/mcp`,
  };
  const query = (change = {}) => String(given({ ...request, ...change }));
  const post = (path, fields) => app.http(`/oauth2/${path}`, { body: given({ client_id, ...fields }) });
  const exchange = (code, change = {}) =>
    post('token', { grant_type: 'authorization_code', code, code_verifier, redirect_uri: REDIRECT, ...change });
  /** The code that the person's consent gives. */
  async function allow(user, rights = EVERYTHING, change = {}) {
    const page = user.page ?? visitor(app, await signIn(app, user));
    const { status, text, body } = await page('POST /api/auth/answer-request', { query: query(change), allow: rights });
    if (status !== 200) throw new Error(`The consent was refused: ${text}`);
    return new URL(body.redirect).searchParams.get('code');
  }
  return {
    id: client_id,
    query,
    post,
    allow,
    exchange,
    authorize: (change) => app.http(`/oauth2/authorize?${query(change)}`),
    connect: async (...consent) => (await exchange(await allow(...consent))).body,
    refresh: (refresh_token, change = {}) => post('token', { grant_type: 'refresh_token', refresh_token, ...change }),
  };
}
