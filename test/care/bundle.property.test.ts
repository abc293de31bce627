import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { pack, unpack } from '../../src/care/bundle.js';
import { LembraError } from '../../src/platform/errors.js';
import { runs } from '../support/property.js';

const folder = mkdtempSync(join(tmpdir(), 'lembra-bundle-'));
afterAll(() => rmSync(folder, { recursive: true }));

const name = fc.string({ unit: fc.constantFrom(...'aZ9 _çã漢𝒜'), minLength: 1, maxLength: 80, size: 'max' });
const path = fc.array(name, { minLength: 1, maxLength: 4 }).map((parts) => parts.join('/'));
const size = fc.oneof(fc.constantFrom(0, 511, 512, 513, 1024, 2 ** 18), fc.nat(600_000));
const files = fc.array(
  fc.tuple(
    path,
    fc.tuple(size, fc.nat(255)).map(([length, byte]) => Buffer.alloc(length, byte)),
  ),
  { maxLength: 5 },
);

function packed(list) {
  async function* entries() {
    for (const [path, bytes] of list) yield { path, size: bytes.length, bytes: [bytes] };
  }
  return buffer(pack(entries()));
}

async function unpacked(bytes, mostBytes?) {
  // A name of its own: a run that the fuzz command's time limit cut off is still going.
  const file = join(folder, randomUUID());
  writeFileSync(file, bytes);
  const found = [];
  try {
    for await (const entry of unpack(file, mostBytes)) found.push([entry.path, await buffer(entry.bytes)]);
  } finally {
    rmSync(file, { force: true });
  }
  return found;
}
const digest = (list) => list.map(([path, bytes]) => [path, bytes.toString('latin1')]);

test('files of any name and size come back as they were packed', () =>
  fc.assert(
    fc.asyncProperty(files, async (list) => {
      expect(digest(await unpacked(await packed(list)))).toEqual(digest(list));
    }),
    runs(40),
  ));

test('a bundle with changed or missing bytes is refused by name, or reads the same', () =>
  fc.assert(
    fc.asyncProperty(files, fc.nat(), fc.nat(255), fc.boolean(), async (list, at, byte, cut) => {
      const bytes = await packed(list);
      bytes[at % bytes.length] = byte;
      const found = await unpacked(cut ? bytes.subarray(0, at % bytes.length) : bytes).catch((error) => error);
      if (!(found instanceof LembraError)) expect(digest(found)).toEqual(digest(list));
    }),
    runs(60),
  ));

test('a tar with any header ends, with files or a refusal', () =>
  fc.assert(
    fc.asyncProperty(
      files,
      fc.array(fc.tuple(fc.nat(511), fc.constantFrom(...Buffer.from('\0\x80\xff 0127LKgx', 'latin1')))),
      async (list, changes) => {
        const tar = gunzipSync(await packed(list));
        for (const [at, byte] of changes) tar[at] = byte;
        const sum = tar
          .fill(' ', 148, 156)
          .subarray(0, 512)
          .reduce((a, b) => a + b);
        tar.write(`${sum.toString(8).padStart(6, '0')}\0`, 148);
        await unpacked(tar).catch((error) => expect(error).toBeInstanceOf(LembraError));
      },
    ),
    runs(60),
  ));

test('unpacking stops at its limit', async () => {
  await expect(unpacked(await packed([['a', Buffer.alloc(2 ** 22)]]), 2 ** 20)).rejects.toThrow(/more than 1 MB/);
});
