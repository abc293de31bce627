import { LembraError } from '../platform/errors.js';

const MAX_LINK_LENGTH = 4096;
const TRACKING =
  /^(utm_\w+|mc_[ce]id|_hs\w+|hsCtaTracking|(fb|g|d|y|ms|tw|tt)cl?k?id|[gw]braid|gad_\w+|gclsrc|igshi?d?|mkt_tok|_ga|_gl|ref_src|srsltid|vero_id|oly_\w+_id|li_fat_id|(pk|mtm)_(campaign|source|medium|content|kwd|keyword))$/i;
const YOUTUBE = /^((www|m|music)\.)?youtube(-nocookie)?\.com$/;
const VIDEO_PATH = /^\/(?:shorts|live|embed|v|e|watch)\/([^/]+)/;

export interface Link {
  /** Without fragment and tracking parameters; one form for all links to a YouTube video or playlist. */
  url: string;
  /** Equal for two links that are one memory. */
  identity: string;
  videoId?: string;
  playlistId?: string;
}

function faultOf(link: string) {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return 'must start with http:// or https://';
  if (url.username || url.password) return 'must not hold a user name or a password';
  return link.length > MAX_LINK_LENGTH ? `may have at most ${MAX_LINK_LENGTH} characters` : undefined;
}

export const isImportable = (link: string) => !faultOf(link);

export function parseLink(text: string): Link {
  const fault = faultOf(text.trim());
  if (fault) throw new LembraError('invalid_argument', `A link ${fault}.`);
  const url = new URL(text.trim());
  return youtubeLink(url) ?? pageLink(url);
}

function pageLink(url: URL): Link {
  // URLSearchParams would spell the remaining parameters anew, and a signed link would stop working.
  const parameters = url.search
    .slice(1)
    .split('&')
    .filter((parameter) => parameter && !TRACKING.test(parameter.split('=')[0] ?? ''));
  const query = (list: string[]) => (list.length ? `?${list.join('&')}` : '');
  return {
    url: url.origin + url.pathname + query(parameters),
    identity: url.host + url.pathname + query(parameters.toSorted()),
  };
}

function youtubeLink({ hostname, pathname, searchParams }: URL): Link | undefined {
  const short = /^(www\.)?youtu\.be$/.test(hostname);
  if (!short && !YOUTUBE.test(hostname)) return undefined;
  const inPath = short ? pathname.split('/')[1] : pathname.match(VIDEO_PATH)?.[1];
  const videoId = inPath ?? searchParams.get('v') ?? '';
  // The address of an embedded playlist has this word, of eleven letters, in the place of a video's id.
  if (/^[\w-]{11}$/.test(videoId) && videoId !== 'videoseries') {
    return { url: `https://www.youtube.com/watch?v=${videoId}`, identity: `youtube:${videoId}`, videoId };
  }
  const playlistId = searchParams.get('list') ?? '';
  if (!/^[\w-]+$/.test(playlistId)) return undefined;
  const url = `https://www.youtube.com/playlist?list=${playlistId}`;
  return { url, identity: `youtube-playlist:${playlistId}`, playlistId };
}
