import { expect, test } from 'vitest';
import { parseLink } from '../../src/library/links.js';

test('a link loses its fragment and tracking parameters, and the rest is spelt as it was', () => {
  const { url } = parseLink(' HTTPS://Example.test:443/a%20b?utm_source=x&sig=a%2Fb+c&fbclid=1&gclid=2&id=7#top ');
  expect(url).toBe('https://example.test/a%20b?sig=a%2Fb+c&id=7');
});

test('links are one memory whatever their scheme or the order of their parameters, but not with other values', () => {
  const { identity } = parseLink('https://example.test/a?x=1&y=2');
  expect(parseLink('http://example.test/a?y=2&utm_medium=m&x=1').identity).toBe(identity);
  expect(parseLink('https://example.test/a?x=1&y=3').identity).not.toBe(identity);
});

test.each([
  'https://youtu.be/abcDEF12_-x?si=1&t=40',
  'https://m.youtube.com/watch?app=desktop&v=abcDEF12_-x&list=PL1&index=2',
  'https://music.youtube.com/watch?v=abcDEF12_-x',
  'https://www.youtube.com/shorts/abcDEF12_-x',
  'http://youtube.com/live/abcDEF12_-x?feature=share',
  'https://www.youtube-nocookie.com/embed/abcDEF12_-x',
])('%s is the video', (link) => {
  expect(parseLink(link)).toMatchObject({ videoId: 'abcDEF12_-x', url: 'https://www.youtube.com/watch?v=abcDEF12_-x' });
});

test('an embedded playlist is the playlist, and another site’s look-alike is no video', () => {
  expect(parseLink('https://www.youtube.com/embed/videoseries?list=PL1').url).toBe(
    'https://www.youtube.com/playlist?list=PL1',
  );
  expect(parseLink('https://youtube.com.example.test/watch?v=abcDEF12_-x').videoId).toBeUndefined();
});

test.each(['example.test', 'file:///notes.txt', 'javascript:alert(1)', 'https://me:secret@example.test/', ''])(
  '"%s" is refused',
  (link) => {
    expect(() => parseLink(link)).toThrow(expect.objectContaining({ code: 'invalid_argument' }));
  },
);
