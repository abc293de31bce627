import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import {
  concatTransformationMatrix,
  degrees,
  PDFDocument,
  popGraphicsState,
  pushGraphicsState,
  setCharacterSqueeze,
  setTextRise,
} from 'pdf-lib';
import { expect, test } from 'vitest';

async function itemsWith(worker, bytes) {
  const script = `const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
    await import(process.argv[1]);
    const pdf = await getDocument({ data: new Uint8Array(Buffer.from(process.argv[2], 'hex')), verbosity: 0 }).promise;
    console.log(JSON.stringify((await (await pdf.getPage(1)).getTextContent()).items));`;
  const args = ['--input-type=module', '-e', script, worker, Buffer.from(bytes).toString('hex')];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

test('the tuned pdf.js places turned, skewed, squeezed and raised text exactly as the original does', async () => {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([2000, 2000]);
  for (let depth = 1; depth <= 6; depth++) {
    const matrix = concatTransformationMatrix(1.03, 0.02 * depth, -0.01, 0.97, 11.5, 40);
    page.pushOperators(pushGraphicsState(), matrix, setTextRise(depth - 2.5), setCharacterSqueeze(70 + 9 * depth));
    page.drawText(`Line ${depth} of the page`, {
      x: 700,
      y: 600,
      size: 7.3 + depth,
      rotate: degrees(47 * depth),
      xSkew: degrees(depth),
    });
    if (depth % 2) page.pushOperators(popGraphicsState());
  }
  const bytes = await pdf.save();
  const original = await itemsWith('pdfjs-dist/legacy/build/pdf.worker.mjs', bytes);
  expect(original.filter(({ str }) => str.includes('of the page'))).toHaveLength(6);
  expect(await itemsWith('./dist/generated/pdf.worker.mjs', bytes)).toEqual(original);
});
