import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPassage, parseAddress } from '../../src/library/address.js';
import { anchorFinder } from '../../src/library/anchors.js';
import { after, pageOf } from '../../src/library/cursor.js';
import { runBeside, WINDOW, windowAround } from '../../src/library/window.js';
import { LembraError } from '../../src/platform/errors.js';
import { runs } from '../support/property.js';

const piece = fc.constantFrom('palavra ', 'a ', '\n', '😀'.repeat(50), '語'.repeat(90), 'inconstitucionalmente ');
const page = fc.array(piece, { minLength: 1, maxLength: 300, size: 'max' }).map((pieces) => pieces.join(''));

test('walking the windows of a page, either way, leaves no gap and splits no character', () => {
  const property = fc.property(page, fc.constantFrom('after', 'before'), (text, side) => {
    const goal = side === 'after' ? text.length : 0;
    for (let reached = text.length - goal; reached !== goal; ) {
      const run = runBeside(text, reached, side);
      const { start, end } = windowAround(text, run);
      expect(start <= run.start && end >= run.end && run.start < run.end).toBe(true);
      expect(end - start).toBeLessThanOrEqual(WINDOW);
      expect(end - start).toBeGreaterThanOrEqual(Math.min(text.length, WINDOW - 122));
      expect(text.slice(start, end).isWellFormed()).toBe(true);
      reached = side === 'after' ? end : start;
    }
  });
  fc.assert(property, runs(300));
});

test('an address reads back as it was written, and other text is no error', () => {
  const property = fc.property(fc.nat(99_999), fc.nat(1e6), fc.nat(1800), fc.string(), (page, start, length, junk) => {
    const passage = { memoryId: 'abc0123xyz', revision: 2, page, start, end: start + length };
    expect(parseAddress(` ${formatPassage(passage).toUpperCase()} `)).toEqual(passage);
    expect(parseAddress(`${junk}.`)).toBeUndefined();
  });
  fc.assert(property, runs(200));
});

test('a cursor is accepted if a list gave it, and any other is accepted or cleanly refused', () => {
  const property = fc.property(fc.integer({ min: 0, max: 2 ** 45 }), fc.string(), (created_at, junk) => {
    const row = { id: 'abc', created_at };
    expect(() => after('items', pageOf([row, row], 1).nextCursor!)).not.toThrow();
    try {
      after('items', junk);
    } catch (error) {
      expect(error).toBeInstanceOf(LembraError);
    }
  });
  fc.assert(property, runs(200));
});

test('a passage is found again after text is added before it, though its words recur', () => {
  const property = fc.property(fc.nat(30), fc.nat(3), (which, newPages) => {
    const text = Array.from({ length: 31 }, (_, i) => `No artigo ${i} o prazo é curto.`).join(' ');
    const start = text.indexOf('prazo', text.indexOf(`artigo ${which} `));
    const find = anchorFinder([...Array(newPages).fill('O prazo mudou.'), `Prefácio novo. ${text}`]);
    expect(find({ page: 1, text, span: { start, end: start + 5 } })).toEqual({
      page: newPages + 1,
      span: { start: start + 15, end: start + 20 },
    });
  });
  fc.assert(property, runs(100));
});
