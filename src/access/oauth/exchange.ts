import type { AccessServices } from '../access.js';
import { authOf } from '../auth.js';
import { DEFAULT_RESOURCE } from '../terms.js';

/** A reply in OAuth's own terms, which are not those of `LembraError`. */
export interface Answer {
  status: number;
  body: Record<string, unknown>;
}

export const oauthError = (error: string, description: string, status = 400): Answer => ({
  status,
  body: { error, error_description: description },
});

/** Calls one of better-auth's OAuth routes. The request is built anew: no header of the caller's reaches it. */
export async function askProvider(
  services: AccessServices,
  route: string,
  body?: URLSearchParams | object,
): Promise<Answer> {
  const json = body && !(body instanceof URLSearchParams);
  const request = new Request(`${services.settings.publicUrl}/oauth2/${route}`, {
    method: body ? 'POST' : 'GET',
    headers: { accept: 'application/json', ...(json && { 'content-type': 'application/json' }) },
    body: json ? JSON.stringify(body) : (body as URLSearchParams | undefined),
  });
  const reply = await (await authOf(services)).handler(request);
  return { status: reply.status, body: await reply.json() };
}

/** People type an endpoint's address with a final slash, or only the server's. */
export function normalResource(publicUrl: string, given: string) {
  const resource = (URL.canParse(given) ? new URL(given).href : given).replace(/\/$/, '');
  return resource === publicUrl ? publicUrl + DEFAULT_RESOURCE : resource;
}
