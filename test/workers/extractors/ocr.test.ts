import { expect, test } from 'vitest';
import { readScannedPages } from '../../../workers/extractors/ocr.js';
import { pdf, scan } from '../../support/documents.js';
import { startReader } from './reader.js';

const { threads, signal, read } = startReader();
const LINES = [
  'A repetição espaçada melhora a memória de longo pra-',
  'zo, porque cada revisão exige algum esforço do aluno.',
  'Testing yourself works better than reading it again.',
];

async function scanned(bytes, pages) {
  const found: any[] = [];
  for await (const page of readScannedPages(threads, { bytes, name: 'scan' }, pages, { signal })) found.push(page);
  return found;
}

test('a scanned page is read in Portuguese and English, without the stamp typed over it', async () => {
  const stamp = { text: 'Licenciado para Fulano de Tal, CPF 000.000.000-00', y: 100 };
  const [{ page, text }] = await scanned(await pdf(['Typed page', [{ picture: scan(LINES) }, stamp]]), [2]);
  expect(page).toBe(2);
  expect(text).toContain('A repetição espaçada melhora a memória de longo prazo, porque');
  expect(text).toContain(LINES[2]);
  expect(text).not.toContain('Fulano');
});

test.each([1, 2])('a photo turned by %i quarters is read', async (quarters) => {
  const photo = scan(LINES, quarters);
  expect(await read(photo)).toMatchObject({ mediaType: 'image/jpeg', pages: [{ text: '', needsOcr: true }] });
  expect((await scanned(photo, [1]))[0].text).toContain(LINES[2]);
});

test('a page with nothing legible gives no text', async () => {
  expect(await scanned(scan([]), [1])).toEqual([{ page: 1, text: '' }]);
});

test('a photo that opens with a long text of metadata is still a photo', async () => {
  const comment = Buffer.concat([Buffer.from('ffd8fffe2002', 'hex'), Buffer.alloc(0x2000, 'metadata ')]);
  expect((await read(Buffer.concat([comment, scan([]).subarray(2)]))).mediaType).toBe('image/jpeg');
});

test('a picture with too many pixels is refused before it is decoded', async () => {
  const png = Buffer.from(
    '89504e470d0a1a0a0000000d49484452000100000001000008000000000000000000000001494441540000000000',
    'hex',
  );
  await expect(read(png)).rejects.toMatchObject({ code: 'too_large' });
});

test('a photo that is cut short is refused', async () => {
  await expect(read(scan(LINES).subarray(0, 60))).rejects.toMatchObject({ code: 'damaged_file' });
});
