import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokenize } from '../../src/search/analysis/tokens.js';
import { runs } from '../support/property.js';

test('a token’s head, read from its opening, is its word’s', () => {
  const irregular = fc.constantFrom('went', 'Wentworth', 'feet', 'FEZ', 'esphera', 'chosen', 'C++', 'ção', 'I');
  const word = fc.oneof(irregular, fc.stringMatching(/^[acehmnpqstuyzAEPT]{1,6}$/), fc.string({ unit: 'grapheme' }));
  fc.assert(
    fc.property(fc.array(word), (words) => {
      for (const token of tokenize(words.join(' '))) expect(token.head).toBe(token.word.head);
    }),
    runs(300),
  );
});
