import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withAccess } from '../../src/access/access.js';
import { testPlatform } from '../support/platform.js';
import { runs } from '../support/property.js';

test('a call passes exactly when fewer than the limit passed in the window before it', async () => {
  let now = 1_800_000_000_000;
  const { limiter } = withAccess(await testPlatform({}, () => now));
  let key = 0;
  const gaps = fc.array(fc.oneof(fc.constant(0), fc.nat(30_000)), { maxLength: 40 });
  const property = fc.asyncProperty(gaps, fc.integer({ min: 1, max: 6 }), async (gaps, limit) => {
    const passed = [];
    key++;
    for (const gap of gaps) {
      now += gap;
      const recent = passed.filter((time) => time > now - 60_000);
      const wait = await limiter.take(`k${key}`, limit, 60_000);
      expect(wait).toBe(recent.length < limit ? 0 : recent[0] + 60_000 - now);
      if (!wait) passed.push(now);
    }
  });
  await fc.assert(property, runs(40));
});
