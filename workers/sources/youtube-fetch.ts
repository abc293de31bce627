import { createFetcher, type Fetcher } from '../../src/platform/fetcher.js';
import type { Settings } from '../../src/platform/settings.js';

const CAPS = { maxBytes: 64 * 1024 * 1024, seconds: 120 };

/** Sends every request of a YouTube library to `youtubeUrl`, whichever host it names. The operator chose that one. */
export function youtubeFetcher(youtubeUrl: Settings['youtubeUrl'], signal?: AbortSignal): Fetcher {
  const { origin, hostname } = new URL(youtubeUrl);
  const fetcher = createFetcher({ allowPrivateHosts: [hostname] }, CAPS);
  return (input, init) => {
    const { pathname, search } = new URL(input instanceof Request ? input.url : input);
    const { method, headers } = input instanceof Request ? input : { method: 'GET', headers: {} };
    return fetcher(origin + pathname + search, { method, headers, ...init, signal });
  };
}
