import { unescape as percentDecode } from 'node:querystring';
import { parseLink } from '../../src/library/links.js';
import { createFetcher } from '../../src/platform/fetcher.js';
import type { Bytes } from '../../src/platform/files/save.js';
import { plainFileName } from '../../src/platform/files/transfer.js';
import { VERSION } from '../../src/platform/package.js';
import type { Settings } from '../../src/platform/settings.js';
import { Threads } from '../../src/platform/threads.js';
import type { LinkList } from '../extractors/extraction.js';
import { httpRefusal } from './refusals.js';
import { youtubeFetcher } from './youtube-fetch.js';
import type { listPlaylist } from './youtube-playlist.js';

export interface Download {
  body: Bytes;
  name: string;
  contentType?: string;
  title?: string;
}

const HEADERS = {
  'user-agent': `Mozilla/5.0 (compatible; Lembra/${VERSION})`,
  accept: 'text/html,application/xhtml+xml,application/pdf,*/*;q=0.8',
};

/** What a link leads to: a file, a page, a video's captions, or the videos of a playlist. */
export async function download(settings: Settings, link: string, signal: AbortSignal): Promise<Download | LinkList> {
  const { url, videoId, playlistId } = parseLink(link);
  if (playlistId) return downloadPlaylist(settings, playlistId, signal);
  if (!videoId) return downloadFile(settings, url, signal);
  const { fetchCaptions } = await import('./youtube-video.js');
  const { title, webVtt } = await fetchCaptions(youtubeFetcher(settings.youtubeUrl, signal), videoId);
  return { body: [Buffer.from(webVtt)], name: `${videoId}.vtt`, contentType: 'text/vtt; charset=utf-8', title };
}

/** The library would hold up the event loop while it loads, and stay in memory, so it gets a thread for the while. */
async function downloadPlaylist({ youtubeUrl }: Settings, playlistId: string, signal: AbortSignal) {
  const thread = new Threads(1);
  const module = 'workers/sources/youtube-playlist.js';
  try {
    return await thread.run<typeof listPlaylist>(module, 'listPlaylist', { youtubeUrl, playlistId }, { signal });
  } finally {
    await thread.close();
  }
}

async function downloadFile(settings: Settings, url: string, signal: AbortSignal): Promise<Download> {
  const response = await createFetcher(settings)(url, { headers: HEADERS, signal });
  const final = new URL(response.url);
  if (!response.ok) {
    await response.body?.cancel();
    throw httpRefusal(response, final.host);
  }
  return {
    body: (response.body as AsyncIterable<Uint8Array> | null) ?? [],
    name: await fileName(response.headers.get('content-disposition') ?? '', final),
    contentType: response.headers.get('content-type') ?? undefined,
  };
}

async function fileName(header: string, { pathname, host }: URL) {
  // A header arrives as one character for each byte, and sites write names in it in their own encoding.
  const disposition = /[^ -~]/.test(header)
    ? (await import('../../src/platform/decode.js')).decode(Buffer.from(header, 'latin1'))
    : header;
  const given = [/filename\*=utf-8'[^']*'([^;]+)/i, /filename="([^"]+)/i, /filename=([^";]+)/i]
    .map((pattern) => disposition.match(pattern)?.[1])
    .find(Boolean);
  return plainFileName(percentDecode(given ?? pathname)) || host;
}
