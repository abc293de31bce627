import { decodeHTMLStrict, escapeText } from 'entities';
import { fetchTranscript, type TranscriptResponse } from 'youtube-transcript';
import { HOUR, SECOND } from '../../src/platform/clock.js';
import { LembraError } from '../../src/platform/errors.js';
import type { Fetcher } from '../../src/platform/fetcher.js';
import { httpRefusal } from './refusals.js';
import { ATTACH, bestTrack, type Player, whyNoCaptions } from './youtube-player.js';

const STYLING = /<\/?(?:font|[biu])\b[^<>]*>/g;
const PLAYER_IN_PAGE = /var ytInitialPlayerResponse = (\{.+?\});\s*(?:var |<\/script>)/s;

/** A video's title, and its captions as WebVTT. */
export async function fetchCaptions(youtube: Fetcher, videoId: string): Promise<{ title?: string; webVtt: string }> {
  // The library gives no title, takes the first track, mixes units and hides why it failed, so its traffic is read.
  const seen: { player?: Player; failure?: unknown; unitMs?: number } = {};

  async function observed(input: string | URL | Request, init?: RequestInit) {
    const { pathname } = new URL(String(input));
    const isTrack = pathname !== '/watch' && !pathname.endsWith('/player');
    const response = await youtube((isTrack && seen.player && bestTrack(seen.player)?.baseUrl) || input, init);
    const body = await response.text();
    if (response.status === 429 || response.status >= 500) throw busy(response);
    if (isTrack) seen.unitMs = /<p\s+t="/.test(body) ? 1 : SECOND;
    else {
      const player = parsePlayer(pathname === '/watch' ? body.match(PLAYER_IN_PAGE)?.[1] : body);
      // A check for robots on the watch page says less than a player that has already answered.
      if (player && (bestTrack(player) || seen.player?.playabilityStatus?.status !== 'OK')) seen.player = player;
    }
    // The library passes over a cue that has tags in it.
    return new Response(isTrack ? body.replace(STYLING, '') : body, { status: response.ok ? 200 : 403 });
  }

  const fetch: Fetcher = (input, init) =>
    observed(input, init).catch((error) => {
      seen.failure = error;
      throw error;
    });
  const cues = await fetchTranscript(videoId, { fetch }).catch(() => []);
  if (!cues.length) throw seen.failure ?? whyNoCaptions(seen.player);
  return { title: seen.player?.videoDetails?.title, webVtt: toWebVtt(cues, seen.unitMs ?? 1) };
}

function busy(response: Response) {
  const { code, message, retryAfterSeconds } = httpRefusal(response, 'YouTube');
  return new LembraError(code, `${message} ${ATTACH}`, { retryAfterSeconds });
}

function parsePlayer(json = ''): Player | undefined {
  try {
    const player = JSON.parse(json);
    return player.playabilityStatus || player.captions ? player : undefined;
  } catch {
    return undefined;
  }
}

function toWebVtt(cues: TranscriptResponse[], unitMs: number) {
  const time = (amount: number) => {
    const date = new Date(Math.round(amount * unitMs) || 0);
    return String(Math.floor(date.getTime() / HOUR)).padStart(2, '0') + date.toISOString().slice(13, 23);
  };
  const blocks = cues.map(({ offset, duration, text }) => {
    const words = decodeHTMLStrict(text.replace(STYLING, '')).replace(/\s+/g, ' ');
    return `${time(offset)} --> ${time(offset + duration)}\n${escapeText(words)}\n`;
  });
  return ['WEBVTT\n', ...blocks].join('\n');
}
