import { expect, test } from 'vitest';
import { decode } from '../../src/platform/decode.js';

test.each(['Lei nº 8.112', 'Art. 5º', 'você', 'às', 'ÁGUA', '25 °C', 'três irmãs', 'çã', 'Lições nº 2'])(
  'a short text in undeclared Latin-1 is read as written: %s',
  (text) => expect(decode(Buffer.from(text, 'latin1'))).toBe(text),
);

test.each([
  ['Windows-1252', '93686994', '“hi”'],
  ['Windows-1251', 'cff0e8e2e5f22c20ece8f0', 'Привет, мир'],
  ['KOI8-R', 'f0d2c9d7c5d42c20cdc9d2', 'Привет, мир'],
  ['Shift_JIS', '93fa967b8cea', '日本語'],
  [
    'GBK',
    'b1b1bea9cac7d6d0b9fab5c4cad7b6bca3acd2b2cac7d2bbd7f9b9c5c0cfb5c4b3c7cad0a1a3',
    '北京是中国的首都，也是一座古老的城市。',
  ],
  ['EUC-KR', 'bcadbfefc0ba20c7d1b1b9c0c720bcf6b5b5c0d4b4cfb4d92e', '서울은 한국의 수도입니다.'],
  [
    'ISO-8859-2',
    '5a61bff3b3e62067eab66cb1206a61bcf12c20746f206a65737420626172647a6f20646f6272792070727a796bb3616420646c612077737a7973746b6963682e',
    'Zażółć gęślą jaźń, to jest bardzo dobry przykład dla wszystkich.',
  ],
])('undeclared %s is recognised', (_, hex, text) => {
  expect(decode(Buffer.from(hex, 'hex'))).toBe(text);
});

test('a declared encoding comes before any guess', () => {
  expect(decode(Buffer.from('nº', 'latin1'), 'text/plain; charset=iso-8859-2')).toBe('nş');
});

test('a label is believed where the bytes are valid UTF-8 only by being ASCII', () => {
  expect(decode(Buffer.from('Plain words', 'utf16le'), 'text/plain; charset=utf-16le')).toBe('Plain words');
});
