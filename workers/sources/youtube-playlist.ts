import { Innertube, Log } from 'youtubei.js';
import { parseLink } from '../../src/library/links.js';
import { LembraError } from '../../src/platform/errors.js';
import type { Fetcher } from '../../src/platform/fetcher.js';
import { MAX_LINKS } from '../../src/platform/limits.js';
import type { LinkList } from '../extractors/extraction.js';
import { httpRefusal } from './refusals.js';
import { youtubeFetcher } from './youtube-fetch.js';

/** The videos of a playlist, in its order. */
export async function listPlaylist({
  youtubeUrl,
  playlistId,
}: {
  youtubeUrl: string;
  playlistId: string;
}): Promise<LinkList> {
  Log.setLevel(Log.Level.NONE);
  const youtube = youtubeFetcher(youtubeUrl);
  const fetch: Fetcher = async (input, init) => {
    const response = await youtube(input, init);
    if (response.ok) return response;
    await response.body?.cancel();
    throw response.status === 400 || response.status === 404 ? missing() : httpRefusal(response, 'YouTube');
  };
  // Listing needs no player script, and none is fetched or run.
  const options = { fetch, retrieve_player: false, retrieve_innertube_config: false, generate_session_locally: true };
  try {
    let part = await (await Innertube.create(options)).getPlaylist(playlistId);
    const { title } = part.info;
    const ids = new Set<string>();
    for (let known = -1; ids.size > known && ids.size < MAX_LINKS; part = await part.getContinuation()) {
      known = ids.size;
      for (const item of part.items) {
        const { id, content_id, is_playable } = item as { id?: string; content_id?: string; is_playable?: boolean };
        const videoId = id ?? content_id;
        if (videoId && is_playable !== false) ids.add(videoId);
      }
      if (!part.has_continuation) break;
    }
    if (!ids.size) throw new LembraError('empty_source', 'This playlist has no videos that can be watched.');
    return { title, links: [...ids].slice(0, MAX_LINKS).map((id) => parseLink(`https://youtu.be/${id}`).url) };
  } catch (cause) {
    throw cause instanceof LembraError ? cause : missing(cause);
  }
}

const missing = (cause?: unknown) =>
  new LembraError('page_missing', 'This playlist does not exist, is private, or is a mix that YouTube makes up.', {
    cause,
  });
