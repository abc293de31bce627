import { expect, test } from 'vitest';
import { sentences } from '../../src/search/analysis/sentences.js';
import { tokenize } from '../../src/search/analysis/tokens.js';

const termsOf = (text) => tokenize(text).map(({ word }) => word.term);

test.each([
  'adopt adopted adoption adoptions',
  'discuss discussion discussed',
  'teach taught teaching',
  'licitação licitações LICITACAO',
  'imagem imagens',
  'animal animais',
  'possível possíveis',
  '8.112 8,112 8112',
  '3,5 3.5',
  '5º 5o 5',
  'ﬁnal final ｆｉｎａｌ fi\u00adnal',
])('%s are one term', (words) => {
  expect(new Set(termsOf(words)).size).toBe(1);
});

test.each(['para Pará', 'it IT', 'c c++ c#', '1.5 15', 'b12 b2'])('%s are different terms', (words) => {
  expect(new Set(termsOf(words)).size).toBe(words.split(' ').length);
});

test('a sentence ends at a stop or a paragraph, and not at an abbreviation, a number or a wrapped line', () => {
  const expected = ['Title', 'Dr. Silva cites art. 5 and\npays 3.50.', '“Why?”', '東京です。', 'Done'];
  const text = `${expected[0]}\n${expected.slice(1).join(' ')}`;
  expect(sentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
