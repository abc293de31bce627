import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findExactly } from '../../src/search/quotation.js';
import { runs } from '../support/property.js';

const plain = fc.array(fc.constantFrom('o', 'prazo', 'é', 'de', 'dias,', 'the', 'court', 'may', '(see', 'it).'), {
  maxLength: 5,
});
const number = fc.oneof(
  fc.nat(99_999).map(String),
  fc.tuple(fc.nat(99), fc.constantFrom('.', ',', '/', ':'), fc.nat(999)).map((parts) => parts.join('')),
  fc.nat(999).map((value) => `-${value}`),
);
const shortened = number.chain((whole) =>
  fc
    .tuple(fc.nat(whole.length - 1), fc.nat(whole.length - 1))
    .map(([a, b]) => [whole, whole.slice(Math.min(a, b), Math.max(a, b) + 1)]),
);
const name = fc.constantFrom('Ana', 'Mariana', 'Maria', 'Mária', 'Silva', 'Silvas', 'Ana-Maria');
const negation = fc.constantFrom(
  ['can', "can't"],
  ['can', 'cannot'],
  ['legal', 'ilegal'],
  ['toxic', 'non-toxic'],
  ['notable', 'not able'],
);
const alteration = fc
  .oneof(
    fc.tuple(number, number),
    shortened,
    fc.tuple(name, name),
    negation.map(([yes, no]) => [no, yes]),
  )
  .filter(([truth, altered]) => truth !== altered && /[\p{L}\d]/u.test(altered) && !/^[.,/:]|[.,/:]$/.test(altered));

test('no altered number, name or negation is exact, wherever in the quotation it stands', () => {
  fc.assert(
    fc.property(plain, plain, alteration, (before, after, [truth, altered]) => {
      const text = ['Start', ...before, truth, ...after, 'end'].join(' ');
      expect(findExactly(text, [...before, truth, ...after].join(' '))).toBeDefined();
      expect(findExactly(text, [...before, altered, ...after].join(' '))).toBeUndefined();
    }),
    runs(2000),
  );
});

test('no negation that is added or dropped within a quotation is exact', () => {
  fc.assert(
    fc.property(plain, plain, fc.constantFrom('não', 'not', 'nunca'), (before, after, not) => {
      const [denied, affirmed] = [[not], []].map((middle) =>
        ['Start', ...before, ...middle, ...after, 'end'].join(' '),
      );
      expect([findExactly(denied, affirmed), findExactly(affirmed, denied)]).toEqual([undefined, undefined]);
    }),
    runs(200),
  );
});

test('white space, case and Unicode form never matter', () => {
  fc.assert(
    fc.property(plain, number, fc.constantFrom('  ', '\n', '\u00a0', '\t'), (words, figure, space) => {
      const all = ['Ação', figure, ...words];
      const text = all.join(' ');
      expect(findExactly(text, all.join(space).toUpperCase().normalize('NFD'))).toEqual({ start: 0, end: text.length });
    }),
    runs(200),
  );
});
