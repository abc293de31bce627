import { expect, test } from 'vitest';
import { readSettings } from '../../../src/platform/settings.js';
import { readSource } from '../../../workers/extractors/formats.js';
import { download } from '../../../workers/sources/download.js';
import { startYoutube } from '../../support/youtube.js';

const youtube = await startYoutube();
const settings = readSettings({ LEMBRA_YOUTUBE_URL: youtube.url });
const get = (link): Promise<any> => download(settings, link, new AbortController().signal);
const track = (language, automatic = false) => ({
  language,
  automatic,
  cues: [[1, `${language} ${automatic ? 'automatic' : 'written'}`]],
});

async function watch(video) {
  const id = `video${String(Object.keys(youtube.videos).length).padStart(6, '0')}`;
  youtube.videos[id] = video;
  const { body, ...about } = await get(`https://youtube.com/shorts/${id}?si=x`);
  const { pages } = (await readSource({ ...about, bytes: Buffer.concat(body) })) as any;
  return { id, ...about, pages };
}

test.each([{ format: 'srv3' }, { format: 'classic' }, { pageOnly: true }])(
  'a video gives its title, words and exact seconds (%o)',
  async (kind) => {
    const cues = [
      [2.5, 'Tom &\u00a0Jerry'],
      [3725.25, 'a < b --> c'],
    ];
    const { id, ...found } = await watch({ title: 'Aula 1', tracks: [{ language: 'pt', cues }], ...kind });
    expect(found).toMatchObject({
      title: 'Aula 1',
      pages: [
        {
          text: 'Tom & Jerry a < b --> c',
          cues: [
            [0, 2.5],
            [12, 3725.25],
          ],
        },
      ],
    });
  },
);

test.each([
  [
    'written captions in the spoken language come first',
    { tracks: [track('en'), track('pt', true), track('pt-BR')] },
    'pt-BR written',
  ],
  ['automatic captions come before a translation', { tracks: [track('en'), track('pt', true)] }, 'pt automatic'],
  [
    'the captions of a dub are passed over',
    {
      tracks: [track('en', true), track('pt', true)],
      audioTracks: [{ audioTrackId: 'en-US.10' }, { audioTrackId: 'pt-BR.4' }],
    },
    'pt automatic',
  ],
])('%s', async (_, video, expected) => {
  expect((await watch(video)).pages[0].text).toBe(expected);
});

test.each([
  ['no captions', {}, 'no_captions', /caption file/],
  [
    'a check for robots',
    { playability: { status: 'LOGIN_REQUIRED', reason: 'Sign in to confirm you’re not a bot' } },
    'video_blocked',
    /cloud.*caption file/,
  ],
  ['an empty track', { tracks: [{ language: 'pt', cues: [] }] }, 'video_blocked', /cloud/],
  [
    'a private video',
    { playability: { status: 'LOGIN_REQUIRED', reason: 'This video is private' } },
    'video_blocked',
    /private/,
  ],
  ['a removed video', undefined, 'page_missing', /removed/],
  ['a 429', { status: 429 }, 'fetch_failed', /too many requests/],
  ['a 429 for the track alone', { tracks: [track('pt')], trackStatus: 429 }, 'fetch_failed', /too many requests/],
])('%s is told from the other refusals', async (_, video, code, message) => {
  await expect(watch(video)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('a playlist gives its title and all its videos, in order', async () => {
  const videos = ['e', 'a', 'd', 'b', 'c'].map((letter) => letter.repeat(11));
  youtube.playlists.PLcourse = { title: 'Curso', videos };
  expect(await get('https://www.youtube.com/playlist?list=PLcourse')).toEqual({
    title: 'Curso',
    links: videos.map((id) => `https://www.youtube.com/watch?v=${id}`),
  });
});

test('a playlist that is not there is a failure that is not retried', async () => {
  await expect(get('https://www.youtube.com/playlist?list=PLgone')).rejects.toMatchObject({ code: 'page_missing' });
});
