import fc from 'fast-check';
import { expect, test } from 'vitest';
import { align } from '../../src/web/reader/pdf/align.js';
import { pieces } from '../../src/web/reader/spans.js';
import { runs } from '../support/property.js';

const spanOf = (text, phrase) => ({ start: text.indexOf(phrase), end: text.indexOf(phrase) + phrase.length });
const cut = (text, { start, end }) => text.slice(start, end);

test.for([
  ['a joined hyphen', 'gives consolidation here.', 'gives conso-lidation here.', 'consolidation', ['conso-lidation']],
  ['loose accents', 'a computação é útil', 'a computac¸ ˜ao ´e ´util', 'computação é', ['computac¸ ˜ao ´e']],
  ['a loose circumflex', 'a ciência avança', 'a ciˆencia avanc¸a', 'ciência', ['ciˆencia']],
  ['a ligature', 'the “first flight”, then', 'the “ﬁrst ﬂight”, then', '“first flight”,', ['“ﬁrst ﬂight”,']],
  [
    'a moved footnote',
    'cells divide twice.\n1 Usually.',
    'cells divide1 Usually.twice.',
    'divide twice.',
    ['divide', 'twice.'],
  ],
  [
    'a script without spaces',
    '記憶は睡眠中に固定される。',
    '第3章 記憶は睡眠中に固定される。',
    '睡眠中に',
    ['睡眠中に'],
  ],
] as const)('a passage is found in the text layer despite %s', ([, stored, shown, phrase, found]) => {
  const spans = align(stored, shown).toShown(spanOf(stored, phrase));
  expect(spans.map((span) => cut(shown, span))).toEqual(found);
});

test('a running header is not taken for the heading that repeats it', () => {
  const [stored, shown] = ['Cell division\nIt has phases.', 'Cell division 44Cell divisionIt has phases.'];
  const { toShown, toStored } = align(stored, shown);
  expect(toShown(spanOf(stored, 'Cell division'))).toEqual([{ start: 16, end: 29 }]);
  expect(toStored({ start: 0, end: 16 })).toBeUndefined();
});

test('a scanned page, whose layer has at most a stamp, has no coverage', () => {
  expect(align('Text that only OCR has read.', 'p. 12').coverage).toBe(0);
});

const word = fc.stringMatching(/^[a-zçãéô]{4,9}$/);

test('any run of words maps to the layer and back, whatever the line breaks and the header', () => {
  const lines = fc.array(fc.tuple(word, fc.constantFrom(' ', '', '-', '  ')), { minLength: 3, maxLength: 80 });
  fc.assert(
    fc.property(lines, fc.stringMatching(/^[0-9 ]{0,12}$/), fc.nat(), fc.nat(), (words, header, a, b) => {
      const stored = words.map(([text]) => text).join(' ');
      const shown = header + words.flat().join('').normalize('NFD');
      const [from, to] = [a % words.length, b % words.length].sort((x, y) => x - y);
      const offset = (count) => words.slice(0, count).reduce((sum, [text]) => sum + text.length + 1, 0);
      const span = { start: offset(from), end: offset(to + 1) - 1 };
      const { toShown, toStored } = align(stored, shown);
      expect(toShown(span).map(toStored)).toEqual([span]);
    }),
    runs(200),
  );
});

test('whatever the two texts are, a span maps to places inside the other', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 60 });
  fc.assert(
    fc.property(text, text, text, (before, shared, after) => {
      const shown = shared + after;
      for (const { start, end } of align(before + shared, shown).toShown({ start: 0, end: 1000 })) {
        expect(0 <= start && start < end && end <= shown.length).toBe(true);
      }
    }),
    runs(200),
  );
});

test('marks that overlap cut a paragraph without losing or repeating a character', () => {
  const mark = fc.tuple(fc.nat(50), fc.nat(50)).map(([start, length]) => ({ start, end: start + length }));
  fc.assert(
    fc.property(fc.array(mark), (marks) => {
      const covering = pieces({ start: 10, end: 40 }, marks).flatMap((piece) =>
        Array(piece.end - piece.start).fill(piece.marks),
      );
      expect(covering).toEqual(
        Array.from({ length: 30 }, (_, n) => marks.filter(({ start, end }) => start <= n + 10 && n + 10 < end)),
      );
    }),
    runs(100),
  );
});
