import { expect, test } from 'vitest';
import { read } from '../../../workers/extractors/video/captions.js';
import { srt } from '../../support/documents.js';

const pagesOf = (text) => read({ text, bytes: Buffer.from(text), name: 'captions' }).pages;

test('WebVTT gives its words without tags, names or comments, and the second of each cue', () => {
  const vtt = `WEBVTT\n\nSTYLE\n::cue { color: red }\n\nopening\n00:01.500 --> 00:03.000 line:0\n<v Ana>Tom &amp; <i>Jerry</i>\nsay 1 &lt; 2</v>\n\nNOTE a comment\n\nclosing\n01:00:04.250 --> 01:00:05.000\nBye.\n`;
  expect(pagesOf(vtt)).toEqual([
    {
      text: 'Tom & Jerry say 1 < 2 Bye.',
      cues: [
        [0, 1.5],
        [22, 3604.25],
      ],
    },
  ]);
});

test('a number that ends an unnamed cue is kept', () => {
  const vtt =
    'WEBVTT\n\n00:01.000 --> 00:02.000\nIt was in\n1885\n\n00:03.000 --> 00:04.000\n42\n\n00:05.000 --> 00:06.000\nEnd';
  expect(pagesOf(vtt)[0].text).toBe('It was in 1885 42 End');
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['no blank line between cues', (text) => text.replaceAll('\n\n', '\n')],
  ['every line followed by a blank one', (text) => text.replaceAll('\n', '\n\n')],
  ['spaces at the ends of lines', (text) => text.replaceAll('\n', ' \n')],
  ['full stops in its times', (text) => text.replaceAll(',', '.')],
])('SRT with %s reads like a clean file', (_, change) => {
  const clean = srt([
    [1, '{\\an8}It was in'],
    [3, '1885'],
    [5, '<font color="red">or so</font>'],
  ]);
  expect(pagesOf(change(clean))).toEqual([
    {
      text: 'It was in 1885 or so',
      cues: [
        [0, 1],
        [10, 3],
        [15, 5],
      ],
    },
  ]);
});

test('rolling captions give each line once, at the second when it is first said', () => {
  const vtt = `WEBVTT\n\n00:00.000 --> 00:02.000\n \nwe<00:00:01.000><c> forget</c>\n\n00:02.000 --> 00:02.010\nwe forget\n \n\n00:02.010 --> 00:04.000\nwe forget\nvery<00:00:03.000><c> fast</c>\n`;
  expect(pagesOf(vtt)).toEqual([
    {
      text: 'we forget very fast',
      cues: [
        [0, 0],
        [10, 2.01],
      ],
    },
  ]);
});

test('a line that the speaker really repeats is kept', () => {
  expect(
    pagesOf(
      srt([
        [1, 'No.'],
        [3, 'No.'],
      ]),
    )[0].text,
  ).toBe('No. No.');
});
