import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the demo answers from each of its three samples, with citations', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['dist/scripts/demo.js']);
  expect(stdout).toMatch(/maior parte do ATP.*\[Biologia celular, p\. 2\]/s);
  expect(stdout).toMatch(/abriu os portos.*\[aula-de-historia, \d+:\d\d\]/s);
  expect(stdout).toMatch(/asks for one fact.*\[Why spacing works, Writing a good card\]/s);
});
