import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { asMarkdown } from '../../src/web/cards/text/plain.js';
import { cardSyntax } from '../../src/web/cards/text/syntax.js';
import { runs } from '../support/property.js';

const parser = unified().use(remarkParse).use(remarkGfm).use(cardSyntax);
const formulasIn = (node) =>
  node.type === 'inlineMath' ? [node.value.trim()] : (node.children ?? []).flatMap(formulasIn);

const price = fc
  .tuple(fc.constantFrom('R$ ', 'R$', 'US$ ', 'US$', '$', '$ '), fc.constantFrom('5', '10,50', '1.200', '3 mil'))
  .map((parts) => ({ text: parts.join(''), tex: [] }));
const formula = fc
  .constantFrom('$x$', '$2$', '$2 + 3$', '$a_1 b_2$', '$x \\in R$', '$2 \\pi R$', '$ E = mc^2 $', '$$\\frac{1}{2}$$')
  .map((text) => ({ text, tex: [text.replaceAll('$', '').trim()] }));
const joint = fc.constantFrom(' e ', ', ', ' ou seja ', '.\nDepois ', ' - ');

test('in any mix of prices and formulas, exactly the formulas are maths', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(joint, fc.oneof(price, formula)), { maxLength: 6 }), (parts) => {
      const text = `Custa${parts.map(([joint, { text }]) => joint + text).join('')}.`;
      expect(formulasIn(parser.parse(text))).toEqual(parts.flatMap(([, { tex }]) => tex));
    }),
    runs(500),
  );
});

test.each([
  ['Em reais (R$) ou dólares (US$)', []],
  ['Custa $5 e $$\\frac{1}{2}$$ e R$ 5', ['\\frac{1}{2}']],
  ['De R$/kg para US$/lb', []],
  ['H$_2$O e C$60$', ['_2', '60']],
  ['\\$x\\$ e `$y$`', []],
])('%s has the formulas %j', (text, formulas) => {
  expect(formulasIn(parser.parse(text))).toEqual(formulas);
});

const textOf = (node) => (node.type === 'text' ? node.value : (node.children ?? []).map(textOf).join(''));

test('a quote that starts a card is shown as it stands', () => {
  const words = ['a', 'ç', '1', ' ', '&lt;', '&#65;', '<a@b.test>', 'https://a.test/', 'www.a.test/', '[^1]', '- [x] '];
  const quotes = fc.string({ unit: fc.constantFrom(...words, ...'\\`*_~$[]()<>#+-.:|!&=@') });
  fc.assert(
    fc.property(quotes, (quote) => {
      expect(textOf(parser.parse(asMarkdown(quote)))).toBe(quote.trim().replace(/ +/g, ' '));
    }),
    { ...runs(1000), examples: [['Write &lt; as at https://a.test/a_b']] },
  );
});
