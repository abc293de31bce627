import { LembraError } from '../../platform/errors.js';
import type { AccessServices } from '../access.js';
import { authOf } from '../auth.js';
import type { Caller } from '../caller.js';
import { describeGrant, type Rights } from '../grants.js';
import { WHOLE_LIBRARY } from '../scope.js';
import { CONSENT_PAGE, DEFAULT_RESOURCE, REFUSAL_PAGE, RESOURCES, SCOPES } from '../terms.js';
import { clientName } from './clients.js';
import { connectionBeingAllowed, findConnection, saveConnection } from './connections.js';
import { askProvider, normalResource } from './exchange.js';

const PASSED_ON = ['client_id', 'redirect_uri', 'response_type', 'state', 'code_challenge', 'code_challenge_method'];
/** Some clients ask every server for these. We tell no client who the person is. */
const OPENID_SCOPES = ['openid', 'profile', 'email'];

function normalRequest(publicUrl: string, query: string) {
  const given = new URLSearchParams(query);
  const request = new URLSearchParams([...given].filter(([name]) => PASSED_ON.includes(name)));
  if (given.get('prompt') === 'none') request.set('prompt', 'none');
  const resource = normalResource(publicUrl, given.get('resource') || publicUrl + DEFAULT_RESOURCE);
  const ignored = ['', SCOPES.refresh, ...OPENID_SCOPES];
  const asked = (given.get('scope') ?? '').split(' ').filter((scope) => !ignored.includes(scope));
  const usable = scopesOf(publicUrl, resource);
  request.set('resource', resource);
  // Without this scope better-auth gives no refresh token, and few clients ask for it.
  request.set('scope', [...new Set([...(asked.length ? asked : usable), SCOPES.refresh])].join(' '));
  return request;
}

const scopesOf = (publicUrl: string, resource: string) =>
  Object.entries(RESOURCES).find(([path]) => publicUrl + path === resource)?.[1] ?? [];

/**
 * Checks an authorisation request, and says where the browser goes: to the consent page, or back to the client with
 * an error. A client or a redirect that cannot be trusted is refused here.
 */
export async function authorize(services: AccessServices, query: string) {
  const request = normalRequest(services.settings.publicUrl, query);
  const { body } = await askProvider(services, `authorize?${request}`);
  const url = typeof body.url === 'string' ? body.url : REFUSAL_PAGE;
  const after = url.slice(url.indexOf('?') + 1);
  if (url.startsWith(CONSENT_PAGE)) return { to: `${CONSENT_PAGE}?${request}`, request, signed: after };
  if (!url.startsWith(REFUSAL_PAGE)) return { to: url, request };
  const fault = body.error_description ?? new URLSearchParams(after).get('error_description');
  throw new LembraError(
    'invalid_argument',
    `This request cannot be authorised (${fault}). Add Lembra to the app again.`,
  );
}

/** The consent page holds only the client's own request, which is checked anew: so the person may take their time. */
async function readRequest(services: AccessServices, owner: Caller, query: string) {
  const { request, signed } = await authorize(services, query);
  if (!signed) throw new LembraError('invalid_argument', 'This request is not valid. Start again from the app.');
  const field = (name: string) => request.get(name) ?? '';
  const id = field('client_id');
  const redirect = field('redirect_uri');
  const { host, protocol } = new URL(redirect);
  const known = await findConnection(services.db, owner, id);
  return {
    signed,
    client: { id, name: (await clientName(services.db, id)) || host || protocol },
    redirect,
    asked: field('scope').split(' '),
    offersCards: scopesOf(services.settings.publicUrl, field('resource')).includes(SCOPES.cards),
    known: known && describeGrant(known),
  };
}

/** What the consent page shows, and the rights that it starts from. */
export async function describeRequest(services: AccessServices, owner: Caller, query: string) {
  const { client, redirect, asked, offersCards, known } = await readRequest(services, owner, query);
  const rights: Rights = {
    library: offersCards ? (known?.library ?? (asked.includes(SCOPES.library) ? 'read' : 'none')) : 'read',
    cards: offersCards ? (known?.cards ?? (asked.includes(SCOPES.cards) ? 'write' : 'none')) : 'none',
    scope: known?.scope ?? WHOLE_LIBRARY,
  };
  // A metadata document's address is the one thing about a client that it cannot make up.
  const publisher = URL.canParse(client.id) ? new URL(client.id).host : null;
  return { name: client.name, publisher, redirect, offersCards, connected: Boolean(known), rights };
}

/** Allows the request with these rights, or with none denies it. Gives the address to go back to. */
export async function answerRequest(
  services: AccessServices,
  { owner, cookie }: { owner: Caller; cookie: string },
  query: string,
  rights?: Rights,
) {
  const { signed, client, offersCards, known } = await readRequest(services, owner, query);
  const { api } = await authOf(services);
  const consent = async () => {
    const headers = new Headers({ cookie, accept: 'application/json' });
    return (await api.oauth2Consent({ headers, body: { accept: Boolean(rights), oauth_query: signed } })).url;
  };
  if (!rights) return consent();
  // An endpoint without cards leaves alone what the same client was allowed at another.
  const cards = offersCards ? rights.cards : (known?.cards ?? 'none');
  return connectionBeingAllowed.run(await saveConnection(services, owner, client, { ...rights, cards }), consent);
}
