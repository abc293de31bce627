import { LembraError } from '../../src/platform/errors.js';

interface Track {
  baseUrl: string;
  languageCode: string;
  /** `asr` for automatic captions. */
  kind?: string;
}

/** What YouTube's player is told about a video. */
export interface Player {
  playabilityStatus?: { status?: string; reason?: string };
  videoDetails?: { title?: string };
  streamingData?: { adaptiveFormats?: { audioTrack?: { id?: string; displayName?: string } }[] };
  captions?: {
    playerCaptionsTracklistRenderer?: {
      captionTracks?: Track[];
      audioTracks?: { audioTrackId?: string; defaultCaptionTrackIndex?: number }[];
      defaultAudioTrackIndex?: number;
    };
  };
}

export const ATTACH = 'You can attach a caption file (SRT or VTT) to this link instead.';

const language = (code?: string) => code?.split(/[-.]/)[0]?.toLowerCase();

/** The captions in the language that is spoken, written ones before automatic ones. The first may be of a dub. */
export function bestTrack({ captions, streamingData }: Player): Track | undefined {
  const {
    captionTracks = [],
    audioTracks = [],
    defaultAudioTrackIndex = 0,
  } = captions?.playerCaptionsTracklistRenderer ?? {};
  const sounds = (streamingData?.adaptiveFormats ?? []).map(({ audioTrack }) => audioTrack);
  const usual = audioTracks[defaultAudioTrackIndex];
  const clues = [
    sounds.find((sound) => /\boriginal\b/i.test(sound?.displayName ?? ''))?.id,
    // An audio track's id is its language and its type, and type 4 is the original.
    audioTracks.find(({ audioTrackId }) => audioTrackId?.endsWith('.4'))?.audioTrackId,
    usual?.audioTrackId,
    captionTracks.find(({ kind }) => kind === 'asr')?.languageCode,
    captionTracks[usual?.defaultCaptionTrackIndex ?? 0]?.languageCode,
  ];
  const inLanguage = (code?: string) =>
    captionTracks.filter((track) => language(track.languageCode) === language(code));
  const tracks = clues.map(inLanguage).find((found) => found.length) ?? captionTracks;
  return tracks.find(({ kind }) => kind !== 'asr') ?? tracks[0];
}

export const blocked = () =>
  new LembraError('video_blocked', `YouTube turns this server away, as it often does with cloud addresses. ${ATTACH}`);

/** Why a video gave no captions. The library calls every cause "disabled" or "not available". */
export function whyNoCaptions(player?: Player): LembraError {
  const { status, reason = '' } = player?.playabilityStatus ?? {};
  if (!player || /\bbot\b|robô/i.test(reason)) return blocked();
  if (status === 'ERROR') return new LembraError('page_missing', 'This video does not exist, or has been removed.');
  if (status === 'LIVE_STREAM_OFFLINE') return new LembraError('no_captions', 'This video has not been streamed yet.');
  if (status && status !== 'OK') {
    return new LembraError(
      'video_blocked',
      `This video is private, or restricted by age, country or membership. ${ATTACH}`,
    );
  }
  // A track that is listed but comes empty is how YouTube withholds it from a client that it distrusts.
  return bestTrack(player) ? blocked() : new LembraError('no_captions', `This video has no captions. ${ATTACH}`);
}
