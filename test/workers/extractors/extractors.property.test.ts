import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LembraError } from '../../../src/platform/errors.js';
import { readSource } from '../../../workers/extractors/formats.js';
import { cut, SECTION_LENGTH } from '../../../workers/extractors/sections.js';
import { docx, epub, pptx, prose, scan, slideShape, srt } from '../../support/documents.js';
import { runs } from '../../support/property.js';

const pieces = (list, maxLength) =>
  fc.array(fc.constantFrom(...list), { maxLength, size: 'max' }).map((all) => all.join(''));
const unspaced = (text) => text.replace(/\s/g, '');
const read = (content, name = 'file'): Promise<any> => readSource({ bytes: Buffer.from(content), name });

/** A source gives pages that can be stored, or a refusal that can be shown. */
async function expectPagesOrRefusal(content, name?) {
  const result = await read(content, name).catch((error) => {
    expect(error).toBeInstanceOf(LembraError);
    return {};
  });
  for (const { text } of result.pages ?? []) {
    expect(text.isWellFormed() && !text.includes('\0') && text === text.normalize('NFC')).toBe(true);
    expect(text.length).toBeLessThanOrEqual(SECTION_LENGTH);
  }
}

test('cutting loses nothing, splits no character and keeps to the length', () => {
  const text = pieces(['word ', 'End. Next', '\n', '\n\n', '😀'.repeat(500), '記憶。', 'x'.repeat(999)], 60);
  const holds = (whole) => {
    const parts = cut(whole);
    expect(unspaced(parts.join(''))).toBe(unspaced(whole));
    expect(parts.every((part) => part.length <= SECTION_LENGTH && part.isWellFormed())).toBe(true);
  };
  fc.assert(fc.property(text, holds), runs(200));
});

test('prose is cut only at the ends of sentences', () => {
  const holds = (count, seed) => cut(prose(count, seed)).every((part) => /^The .*\.$/.test(part));
  fc.assert(fc.property(fc.integer({ min: 1, max: 200 }), fc.nat(9999), holds), runs(50));
});

test('every cue is found at its offset, with its second', async () => {
  const holds = async (lines) => {
    const cues = lines.map((line, i) => [i * 3, `n${i} ${line}`.trim()]);
    const { pages } = await read(srt(cues));
    const found = pages.flatMap(({ text, cues }) =>
      cues.map(([at, seconds], i) => [seconds, text.slice(at, cues[i + 1]?.[0]).trim()]),
    );
    expect(found).toEqual(cues);
  };
  const lines = fc.array(pieces(['word ', 'End. ', 'ação ', '12 '], 20), { minLength: 1, maxLength: 150, size: 'max' });
  await fc.assert(fc.asyncProperty(lines, holds), runs(40));
});

test('any tangle of markup is read or refused', async () => {
  const tags = [
    'p',
    'div',
    'table',
    'tr',
    'td',
    'h2',
    'a href=x',
    'pre',
    'li',
    's',
    'svg',
    'math',
    'main',
    'form',
    'b',
  ];
  const markup = pieces(
    [
      ...tags.flatMap((tag) => [`<${tag}>`, `</${tag.split(' ')[0]}>`]),
      prose(3),
      '&#0;&#xd800;',
      'e',
      '\u0301',
      '<!--',
      '\n# ',
      '*',
      '$',
      '|',
      '`',
    ],
    80,
  );
  const holds = (text, name) => expectPagesOrRefusal(text, name);
  await fc.assert(fc.asyncProperty(markup, fc.constantFrom('a.html', 'a.md'), holds), runs(150));
});

test('a document with damaged bytes is read or refused', async () => {
  const files = [
    scan([]).subarray(0, 700),
    docx([{ text: 'One', footnote: 'Two' }]),
    pptx([{ shapes: slideShape('One'), notes: 'Two' }]),
    epub('One', [{ html: '<p>Two</p>' }]),
  ];
  const holds = (file, changes) => {
    const damaged = Buffer.from(file);
    for (const [at, byte] of changes) damaged[at % damaged.length] = byte;
    return expectPagesOrRefusal(damaged);
  };
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  await fc.assert(fc.asyncProperty(fc.constantFrom(...files), changes, holds), runs(200));
});
