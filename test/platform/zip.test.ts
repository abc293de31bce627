import { expect, test } from 'vitest';
import { listZip, readZip } from '../../src/platform/zip.js';
import { zip } from '../support/documents.js';

const archive = zip({ 'a.txt': 'a'.repeat(5000), 'b.png': 'b' });

test('only the wanted entries are unpacked', () => {
  expect(Object.fromEntries(listZip(archive))).toEqual({ 'a.txt': 5000, 'b.png': 1 });
  expect([...readZip(archive, (name) => name === 'b.png', 10).keys()]).toEqual(['b.png']);
});

test('entries that unpack past the cap are refused', () => {
  expect(() => readZip(archive, () => true, 4000)).toThrow(expect.objectContaining({ code: 'too_large' }));
});

test('an entry that understates its size is not unpacked past it', () => {
  const lying = Buffer.from(archive);
  lying.writeUInt32LE(10, lying.indexOf('PK\x01\x02') + 24);
  expect(readZip(lying, () => true, 100).get('a.txt')).toHaveLength(10);
});
