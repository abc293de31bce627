// Writes a copy of pdf.js's worker with two lines changed, which together take a third off the CPU time of reading
// text. Neither changes a result. The version is pinned, and the build stops if a line is not found exactly once.
import { readFileSync, writeFileSync } from 'node:fs';
import { builtFile } from '../src/platform/package.js';

const CHANGES: [line: string, replacement: string][] = [
  // Each saved state became the prototype of the next, which gave every state a shape of its own in V8.
  ['const clone = Object.assign(Object.create(this), this);', 'const clone = Object.assign(new TextState(), this);'],
  // This runs for every glyph, and the shared function meets too many kinds of array to be optimised.
  [
    'return Util.transform(textState.ctm, Util.transform(textState.textMatrix, tsm));',
    `const p = textState.ctm, m = textState.textMatrix, wide = +tsm[0], tall = +tsm[3], rise = +tsm[5];
      const a = m[0] * wide, b = m[1] * wide, c = m[2] * tall, d = m[3] * tall;
      const e = m[2] * rise + m[4], f = m[3] * rise + m[5], p0 = p[0], p1 = p[1], p2 = p[2], p3 = p[3];
      return [p0 * a + p2 * b, p1 * a + p3 * b, p0 * c + p2 * d, p1 * c + p3 * d, p0 * e + p2 * f + p[4], p1 * e + p3 * f + p[5]];`,
  ],
];

let source = readFileSync(new URL(import.meta.resolve('pdfjs-dist/legacy/build/pdf.worker.mjs')), 'utf8');
for (const [line, replacement] of CHANGES) {
  const parts = source.split(line);
  if (parts.length !== 2) throw new Error(`pdf.js has changed. Review this line in scripts/tune-pdfjs.ts: ${line}`);
  source = parts.join(replacement);
}
const notice = "// pdf.js's worker, with two lines changed by Lembra for speed. Its own licence follows.\n";
writeFileSync(builtFile('generated/pdf.worker.mjs'), notice + source.replace(/^\/\/# sourceMappingURL=.*/m, ''));
