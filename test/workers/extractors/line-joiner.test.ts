import { expect, test } from 'vitest';
import { joinLines, lineJoiner } from '../../../workers/extractors/line-joiner.js';
import { recompose } from '../../../workers/extractors/pdf/accents.js';

/** Shows that the document is set with hyphenation. */
const HYPHENATED = ['The interval grows, and each inter-', 'val is longer.'];

test.each([
  ['a broken word is made whole', ['a compu-', 'tação'], '', 'a computação'],
  ['a hyphen that the document uses elsewhere stays', ['a palavra-', 'passe'], 'Uma palavra-passe.', 'a palavra-passe'],
  ['the document’s own spelling wins', ['a data-', 'base'], 'The data in a database has a base.', 'a database'],
  [
    'two words of the document stay a compound',
    ['the right-', 'hand side'],
    'A hand on the right.',
    'the right-hand side',
  ],
  ['a Portuguese pronoun keeps its hyphen', ['baseando-', 'se nisso'], '', 'baseando-se nisso'],
  ['so does one after an infinitive', ['fazê-', 'lo hoje'], '', 'fazê-lo hoje'],
  ['a syllable that looks like a pronoun does not', ['a tabe-', 'la e a análi-', 'se'], '', 'a tabela e a análise'],
  ['a hyphen repeated on the next line is one', ['guarda-', '-chuva'], '', 'guarda-chuva'],
  ['a hyphen before a name or a number stays', ['Never-', 'Ending COVID-', '19'], '', 'Never-Ending COVID-19'],
  ['a word in capitals is made whole', ['UNIVER-', 'SIDADE'], '', 'UNIVERSIDADE'],
  ['a suspended hyphen keeps its space', ['word-', 'and sentence-level'], '', 'word- and sentence-level'],
  ['Japanese lines join with no space', ['サブディ', 'レクトリー'], '', 'サブディレクトリー'],
  ['a link is not broken', ['see https://example.test/', 'docs'], '', 'see https://example.test/docs'],
  ['a lost soft hyphen is noticed', ['a reten', 'tion curve'], 'Of retention.', 'a retention curve'],
])('%s', (_, lines, elsewhere, expected) => {
  expect(joinLines(lines, lineJoiner([...HYPHENATED, elsewhere, ...lines]))).toBe(expected);
});

test.each([
  ['computac¸ ˜ao', 'computação'],
  ['caracter´ısticas', 'características'],
  ['INTRODUC¸ ˜AO', 'INTRODUÇÃO'],
  ['servic¸os, eficiˆencia', 'serviços, eficiência'],
  ['it´s `code` on the 2º m²', 'it´s `code` on the 2º m²'],
])('%s is read as %s', (drawn, expected) => {
  expect(recompose(drawn).normalize('NFC')).toBe(expected);
});
