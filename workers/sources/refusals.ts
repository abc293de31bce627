import { SECOND } from '../../src/platform/clock.js';
import { LembraError } from '../../src/platform/errors.js';
import { SAVE_IT } from '../extractors/refusals.js';

/** What a reply that is not a success means to the person importing. */
export function httpRefusal({ status, headers }: Response, host: string): LembraError {
  if (headers.get('cf-mitigated') === 'challenge' || [401, 402, 403, 407, 451, 999].includes(status)) {
    const message = `${host} wants a sign-in or turns programs away (HTTP ${status}). ${SAVE_IT}`;
    return new LembraError('blocked_by_site', message);
  }
  if (status >= 500 || [408, 425, 429].includes(status)) {
    const fault = status === 429 ? 'is getting too many requests' : 'has a fault';
    const retryAfterSeconds = secondsToWait(headers.get('retry-after') ?? '');
    return new LembraError('fetch_failed', `${host} ${fault} (HTTP ${status}).`, { retryAfterSeconds });
  }
  if (status === 404 || status === 410) {
    return new LembraError('page_missing', `${host} has no such page (HTTP ${status}). Check the link.`);
  }
  return new LembraError('blocked_by_site', `${host} refused the request (HTTP ${status}). ${SAVE_IT}`);
}

/** `Retry-After` is a number of seconds or a date. */
function secondsToWait(header: string) {
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / SECOND);
  return seconds > 0 ? seconds : undefined;
}
