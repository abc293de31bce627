import { Meilisearch, MeilisearchRequestError } from 'meilisearch';
import { Agent, request } from 'undici';
import type { ServerProfile } from '../../platform/settings.js';

/**
 * The official client over undici's `request`, which is lighter than `fetch` and asks for no compression. A compressed
 * reply is written in two parts, and TCP then holds the second back for 40 ms.
 */
export function meilisearchClient({ meiliUrl, meiliKey }: ServerProfile, timeout: number) {
  const dispatcher = new Agent({ connectTimeout: timeout, headersTimeout: timeout, bodyTimeout: timeout });
  return new Meilisearch({
    host: meiliUrl,
    apiKey: meiliKey,
    async httpClient(url, { method, headers, body } = {}) {
      const reply = await request(String(url), {
        dispatcher,
        method,
        headers: headers as Headers,
        body: body as string,
      });
      const answer = (await reply.body.json()) as { message?: string; code?: string };
      if (reply.statusCode >= 300) throw Object.assign(new Error(answer.message), { code: answer.code });
      return answer;
    },
  });
}

/** Meilisearch's own name for why it refused. */
export const codeOf = (error: unknown) =>
  error instanceof MeilisearchRequestError ? (error.cause as { code?: string }).code : undefined;
