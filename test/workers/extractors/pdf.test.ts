import { PDFName, PDFRawStream } from 'pdf-lib';
import { describe, expect, test, vi } from 'vitest';
import { highlight, lockedPdf, pdf, prose, scan } from '../../support/documents.js';
import { startReader } from './reader.js';

const { read, texts } = startReader(2);
const body = (page) => [prose(1, page), prose(1, page + 100)];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));

describe('text', () => {
  test('wrapped lines become paragraphs, and a heading and list items keep their own lines', async () => {
    const page = [
      { text: 'Spacing', size: 18, y: 730 },
      { text: 'Study that is spread over several days is remembered for far longer than', y: 700 },
      'Monday night cramming of the same length, as a century of tests has shown',
      'again.',
      'Two habits follow:',
      '• review early',
      '• review often',
    ];
    expect((await texts(await pdf([page])))[0].split('\n')).toEqual([
      'Spacing',
      'Study that is spread over several days is remembered for far longer than Monday night cramming of the same length, as a century of tests has shown again.',
      'Two habits follow:',
      '• review early',
      '• review often',
    ]);
  });

  test('accents that TeX draws apart from their letters are put back', async () => {
    const at = (text, x) => ({ text, x, y: 700 });
    const page = [at('computac', 60), at('¸', 103), at('˜', 108.5), at('ao', 107), at('`', 124.5), at('a 1ª vez', 123)];
    expect(await texts(await pdf([page]))).toEqual(['computação à 1ª vez']);
  });

  test('a sentence that crosses columns is not cut by the footnote between them', async () => {
    const page = [
      { text: 'The first column opens with a line of', y: 700 },
      'prose and it ends in the middle of a long',
      { text: '1 A note at the foot.', size: 8, y: 200 },
      { text: 'sentence, which the second column ends.', x: 320, y: 700 },
    ];
    expect((await texts(await pdf([page])))[0]).toMatch(
      /a long sentence, which the second column ends\.\n1 A note at the foot\.$/,
    );
  });

  test('text that is drawn twice to look bold is read once', async () => {
    const page = [60, 60.3].map((x) => ({ text: 'Importante', x, y: 700 }));
    expect(await texts(await pdf([page]))).toEqual(['Importante']);
  });
});

describe('what repeats on pages', () => {
  test('running headers and a buyer’s stamp are dropped, and the printed number is kept as the label', async () => {
    const pages = times(5, (n) => [
      { text: n === 5 ? 'Chapter 2: Sleep' : 'Chapter 1: Memory', y: 800, size: 9 },
      { text: body(n)[0], y: 700 },
      { text: 'Fulano de Tal - CPF 000.000.000-00', y: 400 },
      { text: String(n + 43), x: 290, y: 40 },
    ]);
    const { pages: found } = await read(await pdf(pages));
    expect(found).toEqual(times(5, (n) => ({ text: body(n)[0], label: String(n + 43) })));
  });

  test('a word that happens to open several pages is no header', async () => {
    const pages = times(9, (n) => [
      { text: n % 3 ? body(n)[0] : 'Note', y: 780 },
      { text: body(n)[1], y: 750 },
    ]);
    expect((await texts(await pdf(pages))).filter((text) => text.startsWith('Note\n'))).toHaveLength(3);
  });

  test('the title that a run of slides shares is kept', async () => {
    const pages = times(4, (n) => [
      { text: 'Examples', y: 780, size: 24 },
      { text: body(n)[0], y: 700 },
    ]);
    expect(await texts(await pdf(pages))).toEqual(times(4, (n) => `Examples\n${body(n)[0]}`));
  });
});

test('the file’s own page labels and title are kept, but not a title that a program made up', async () => {
  const edit = ({ catalog, context }) =>
    catalog.set(PDFName.of('PageLabels'), context.obj({ Nums: [0, { S: 'r' }, 2, { S: 'D' }] }));
  const book = await read(await pdf(times(3, body), { title: 'On Memory', edit }));
  expect([book.title, ...book.pages.map(({ label }) => label)]).toEqual(['On Memory', 'i', 'ii', '1']);
  expect((await read(await pdf(['Text'], { title: 'Microsoft Word - aula3.doc' }))).title).toBeUndefined();
});

test('highlights point at their words, and comments come with them', async () => {
  const note = { annotation: { Subtype: 'Text', Rect: [0, 0, 9, 9], Contents: 'Dúvida: por quê?' } };
  const link = { annotation: { Subtype: 'Link', Rect: [0, 0, 9, 9], Contents: 'Not a note' } };
  const lines = ['Sleep matters.', 'Recall beats rereading.', 'So test yourself.'];
  const { pages, annotations } = await read(await pdf(['Cover', [...lines, highlight(1, 'Key idea'), note, link]]));
  expect(annotations).toEqual([
    { page: 2, span: expect.anything(), text: 'Key idea' },
    { page: 2, text: 'Dúvida: por quê?' },
  ]);
  expect(pages[1].text.slice(annotations[0].span.start, annotations[0].span.end)).toBe(lines[1]);
});

test('OCR is asked for page by page, and a stamp or a watermark is no text layer', async () => {
  const picture = { picture: scan(['Scanned words']) };
  const signed = { text: 'Documento assinado digitalmente conforme a lei, e conferido com o original.', y: 400 };
  const pages = [body(1), [picture], [picture, signed], [picture, { text: 'COPY', y: 400 }], [picture, ...body(2)], []];
  const found = (await read(await pdf(pages))).pages;
  expect(found.map(({ needsOcr }) => Boolean(needsOcr))).toEqual([false, true, true, true, false, false]);
});

describe('a long book', () => {
  const book = pdf(times(130, body));

  test('keeps its pages in order and reports rising progress', async () => {
    const progress: number[] = [];
    const { pages } = await read(await book, {}, { onProgress: (fraction) => progress.push(fraction) });
    expect(pages.map(({ text }) => text.replace('\n', ' '))).toEqual(times(130, (n) => body(n).join(' ')));
    expect(progress.length).toBeGreaterThan(5);
    expect(progress).toEqual(progress.toSorted());
  });

  test('lets a small import go ahead of it', async () => {
    const done: string[] = [];
    const onProgress = vi.fn().mockImplementationOnce(() => read('A short note.').then(() => done.push('small')));
    await read(await book, {}, { onProgress }).then(() => done.push('book'));
    expect(done).toEqual(['small', 'book']);
  });

  test('stops when it is aborted, and leaves the threads in order', async () => {
    const stop = new AbortController();
    const reading = read(await book, {}, { signal: stop.signal, onProgress: () => stop.abort(new Error('removed')) });
    await expect(reading).rejects.toThrow('removed');
    expect(await texts(await pdf(['Next']))).toEqual(['Next']);
  });
});

test('a file too large to copy to each thread is read in ranges', async () => {
  const edit = ({ context }) => context.register(PDFRawStream.of(context.obj({}), new Uint8Array(30 * 1024 * 1024)));
  expect(await texts(await pdf(['First', 'Second'], { edit }))).toEqual(['First', 'Second']);
});

test('a locked PDF opens with its password, and says which of the two is wrong otherwise', async () => {
  const locked = lockedPdf('Secret words', 'abre-te');
  await expect(read(locked)).rejects.toMatchObject({ code: 'password_required' });
  expect(await texts(locked, { password: 'abre-te' })).toEqual(['Secret words']);
  await expect(read(locked, { password: 'other' })).rejects.toMatchObject({ code: 'password_wrong' });
  expect(await texts(lockedPdf('Only printing is locked', ''))).toEqual(['Only printing is locked']);
});

test('a damaged PDF and a blank one are refused', async () => {
  await expect(read('%PDF-1.7\nand nothing else')).rejects.toMatchObject({ code: 'damaged_file' });
  await expect(read(await pdf([[], []]))).rejects.toMatchObject({ code: 'empty_source' });
});
