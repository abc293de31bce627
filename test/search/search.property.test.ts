import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from '../../src/library/address.js';
import { checkIndex } from '../../src/search/maintenance.js';
import { verifyQuotation } from '../../src/search/verify.js';
import { runs } from '../support/property.js';
import { newLibrary, startSearch } from './library.js';

const services = await startSearch();
const word = fc.constantFrom(
  'the',
  'de',
  'Rio',
  'célula',
  'river',
  'rivers',
  '8.112',
  'C++',
  'e-mail',
  '東京',
  '𝒳',
  'OR',
  'NEAR(',
  'x'.repeat(70),
);
const gap = fc.constantFrom(' ', ' ', ' ', '. ', ', ', '\n', '" ', '* ', ' 😀 ');
const prose = (maxLength) =>
  fc.array(fc.tuple(word, gap), { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.flat().join(''));
const anything = fc.string({ unit: 'binary', maxLength: 30 }).map((text) => text.replaceAll('\0', ''));

test('whatever the pages and the query, excerpts are short, verbatim and apart', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(prose(400), anything), { minLength: 1, maxLength: 3 }),
      fc.array(fc.oneof(prose(40), prose(2), anything), { minLength: 3 }),
      fc.boolean(),
      async (pages, queries, asYouType) => {
        const { add, find } = await newLibrary(services);
        await add(pages);
        for (const query of [...queries, pages[0]]) {
          const hits = await find(query, { asYouType });
          const spans = hits.map(({ id }) => parseAddress(id) as { page: number; start: number; end: number });
          for (const [i, { page, start, end }] of spans.entries()) {
            expect(hits[i].text).toBe(pages[page - 1].slice(start, end));
            expect(end > start && end - start <= 600 && hits[i].text.isWellFormed()).toBe(true);
            expect(spans.filter((other) => other.page === page && other.start < end && start < other.end)).toHaveLength(
              1,
            );
          }
        }
      },
    ),
    runs(25),
  );
  expect(await checkIndex(services)).toEqual([]);
});

test('any run of a page’s words comes back inside the first excerpt, and is an exact quotation', async () => {
  const words = Array.from(
    { length: 1500 },
    (_, i) => `${['the', 'Stone', 'of', `w${i}`][i % 4]}${i % 23 === 0 || i % 101 === 0 ? '.' : ''}`,
  );
  const { owner, add, find } = await newLibrary(services);
  await add([words.join(' ')]);
  await fc.assert(
    fc.asyncProperty(fc.nat(1380), fc.integer({ min: 4, max: 115 }), async (from, count) => {
      const text = words.slice(from, from + count).join(' ');
      fc.pre(text.length <= 600);
      expect((await find(text))[0].text).toContain(text);
      expect(await verifyQuotation(services, owner, { text })).toMatchObject({
        verdict: 'exact',
        text: expect.stringContaining(text),
      });
    }),
    runs(60),
  );
});
