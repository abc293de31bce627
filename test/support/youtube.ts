import { json } from 'node:stream/consumers';
import { escapeText } from 'entities';
import { startSite } from './site.js';

interface Track {
  language: string;
  automatic?: boolean;
  cues: [seconds: number, text: string][];
}

interface Video {
  title?: string;
  tracks?: Track[];
  /** The classic caption format counts seconds, and srv3 milliseconds. */
  format?: 'classic' | 'srv3';
  playability?: { status: string; reason?: string };
  audioTracks?: { audioTrackId: string }[];
  /** The HTTP status of every reply, or of the track's alone. */
  status?: number;
  trackStatus?: number;
  /** The player's API refuses, and only the watch page answers. */
  pageOnly?: boolean;
}

const PLAYLIST_PART = 2;

/** A stand-in for YouTube on loopback. Give its `url` as LEMBRA_YOUTUBE_URL, and add to `videos` and `playlists`. */
export async function startYoutube(
  videos: Record<string, Video> = {},
  playlists: Record<string, { title: string; videos: string[] }> = {},
) {
  const parameter = (request, name) => new URL(request.url, 'http://site').searchParams.get(name)!;
  const send = (response, status, body) => response.writeHead(status ?? 200, { 'retry-after': '30' }).end(body);

  function player(id: string) {
    if (!videos[id]) return JSON.stringify({ playabilityStatus: { status: 'ERROR', reason: 'Video unavailable' } });
    const { title, tracks = [], playability = { status: 'OK' }, audioTracks } = videos[id];
    const captionTracks = tracks.map(({ language, automatic }, i) => ({
      baseUrl: `https://www.youtube.com/api/timedtext?v=${id}&track=${i}`,
      languageCode: language,
      kind: automatic ? 'asr' : undefined,
    }));
    const captions = tracks.length ? { playerCaptionsTracklistRenderer: { captionTracks, audioTracks } } : undefined;
    return JSON.stringify({ playabilityStatus: playability, videoDetails: { title }, captions });
  }

  const site = await startSite({
    async '/youtubei/v1/player'(request, response) {
      const { videoId } = (await json(request)) as any;
      if (videos[videoId]?.pageOnly) send(response, 400, '{}');
      else send(response, videos[videoId]?.status, player(videoId));
    },
    '/watch'(request, response) {
      const id = parameter(request, 'v');
      send(response, videos[id]?.status, `<script>var ytInitialPlayerResponse = ${player(id)};</script>`);
    },
    '/api/timedtext'(request, response) {
      const { tracks, format, trackStatus } = videos[parameter(request, 'v')];
      send(response, trackStatus, timedText(tracks![Number(parameter(request, 'track'))].cues, format));
    },
    async '/youtubei/v1/browse'(request, response) {
      const { browseId, continuation } = (await json(request)) as any;
      const [id, from = 0] = continuation?.split(':') ?? [browseId.slice(2)];
      if (playlists[id]) send(response, 200, JSON.stringify(playlistPart(id, playlists[id], Number(from))));
      else send(response, 404, '{}');
    },
  });
  return { ...site, videos, playlists };
}

function timedText(cues: Track['cues'], format = 'srv3') {
  if (!cues.length) return '';
  // The classic format escapes its text twice.
  const classic = ([at, text]) => `<text start="${at}" dur="2">${escapeText(escapeText(text))}</text>`;
  const srv3 = ([at, text]) => `<p t="${at * 1000}" d="2000">${escapeText(text)}</p>`;
  return format === 'classic'
    ? `<transcript>${cues.map(classic).join('')}</transcript>`
    : `<timedtext format="3"><body>${cues.map(srv3).join('')}</body></timedtext>`;
}

function playlistPart(id: string, { title, videos }, from: number) {
  const items = videos.slice(from, from + PLAYLIST_PART).map((videoId) => ({
    playlistVideoRenderer: {
      videoId,
      isPlayable: true,
      title: { runs: [{ text: videoId }], accessibility: { accessibilityData: { label: videoId } } },
      navigationEndpoint: { watchEndpoint: { videoId } },
    },
  }));
  if (from + PLAYLIST_PART < videos.length) {
    const continuationCommand = { token: `${id}:${from + PLAYLIST_PART}`, request: 'CONTINUATION_REQUEST_TYPE_BROWSE' };
    items.push({ continuationItemRenderer: { continuationEndpoint: { continuationCommand } } });
  }
  if (from) return { onResponseReceivedActions: [{ appendContinuationItemsAction: { continuationItems: items } }] };
  const list = {
    itemSectionRenderer: { contents: [{ playlistVideoListRenderer: { playlistId: id, contents: items } }] },
  };
  const tab = { tabRenderer: { selected: true, content: { sectionListRenderer: { contents: [list] } } } };
  return {
    contents: { twoColumnBrowseResultsRenderer: { tabs: [tab] } },
    metadata: { playlistMetadataRenderer: { title } },
  };
}
