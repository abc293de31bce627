import { describe, expect, test } from 'vitest';
import { docx, epub, pdf, pptx, slideShape, srt, zip } from '../../support/documents.js';
import { startReader } from './reader.js';

const { read, texts } = startReader();

test('slides come in the deck’s order, each with its title first, its groups, tables and notes', async () => {
  const cell = (text) => `<a:tc><a:p><a:r><a:t>${text}</a:t></a:r></a:p></a:tc>`;
  const deck = pptx([
    { shapes: slideShape('Body &amp; soul') + slideShape('Opening', 'title') + slideShape('1', 'sldNum') },
    { shapes: '' },
    {
      shapes: `<p:grpSp>${slideShape('Grouped')}</p:grpSp><a:tbl><a:tr>${cell('Day')}${cell('Kept')}</a:tr></a:tbl>`,
      notes: 'Say it slowly',
    },
  ]);
  expect(await read(deck)).toMatchObject({
    kind: 'slides',
    pages: [
      { heading: 'Opening', text: 'Opening\nBody & soul' },
      { text: '' },
      { text: 'Grouped\nDay\tKept\nSay it slowly' },
    ],
  });
});

test('a Word document is cut at its headings, and a footnote follows its paragraph', async () => {
  const { pages } = await read(
    docx([
      { text: 'Memória', style: 'Heading1' },
      { text: 'Esquecemos depressa.', footnote: 'Medido em 1885.' },
      { text: 'Sono', style: 'Heading2' },
      { text: 'Dormir ajuda.' },
    ]),
  );
  expect(pages).toEqual([
    { heading: 'Memória', text: 'Memória\nEsquecemos depressa.[1]\n[1] Medido em 1885.' },
    { heading: 'Sono', text: 'Sono\nDormir ajuda.' },
  ]);
});

describe('a book', () => {
  const chapters = [
    { html: '<h1>Recall</h1><div>One verse,</div><div>and the next.</div>' },
    { label: 'Sleep', html: '<p>A chapter named only in the contents.</p>' },
    { html: '<p>Its second file.</p>' },
  ];

  test('follows its spine, and is cited by chapter', async () => {
    expect(await read(epub('On Memory', chapters))).toMatchObject({
      title: 'On Memory',
      pages: [
        { heading: 'Recall', text: 'Recall\nOne verse,\nand the next.' },
        { heading: 'Sleep', text: 'A chapter named only in the contents.' },
        { heading: 'Sleep', text: 'Its second file.' },
      ],
    });
  });

  test('under DRM is refused', async () => {
    const lock = {
      'META-INF/encryption.xml': '<encryption><enc:CipherReference URI="book/part%201.xhtml"/></encryption>',
    };
    await expect(read(epub('Locked', chapters, lock))).rejects.toThrow(/DRM/);
  });
});

test('Markdown loses its syntax but not its formulas, angle brackets or footnotes', async () => {
  const markdown = `---\r\ntitle: "Aula 3"\r\n---\r\n# Curva\r\n\r\nVeja [o *estudo*](https://example.test)\r\nde $a*b*c_1$ em List<String>.[^1]\r\n\r\n[^1]: Ebbinghaus\r\n`;
  expect(await read(markdown, { name: 'aula.MD' })).toMatchObject({
    title: 'Aula 3',
    pages: [{ heading: 'Curva', text: 'Curva\nVeja o estudo de $a*b*c_1$ em List<String>.[^1]\n[^1]: Ebbinghaus' }],
  });
});

test.each([
  ['1. Leia\n1. **Feche** o livro\n   - sem espiar\n1. Recorde', '1. Leia\n2. Feche o livro\nsem espiar\n3. Recorde'],
  ['7. Leia\n\n   Devagar.\n\n8. Recorde\n   1. [x] Hoje', '7. Leia\nDevagar.\n8. Recorde\n1. Hoje'],
  ['1988. Foi o ano da Constituição.', '1988. Foi o ano da Constituição.'],
])('in Markdown an ordered list keeps its numbers: %j', async (markdown, text) => {
  expect(await texts(markdown, { name: 'a.md' })).toEqual([text]);
});

test('in Markdown only double tildes strike text out', async () => {
  expect(await texts('H~2~O, de 10~20 a 30~40 ~~meses~~ dias', { name: 'a.md' })).toEqual([
    'H~2~O, de 10~20 a 30~40 dias',
  ]);
});

test('in Markdown a tag that is never closed is text, and hides nothing', async () => {
  const markdown = 'Um Box<S> e a tag <script>.\n\nO <s>velho</s> <b>novo</b><br>fim';
  expect(await texts(markdown, { name: 'a.md' })).toEqual(['Um Box<S> e a tag <script>.\nO novo\nfim']);
});

test('a caption file with a title above its cues is read as captions', async () => {
  expect((await read(`Aula 3\n\n${srt([[7, 'Olá']])}`, { name: 'aula.SRT' })).pages).toEqual([
    { text: 'Olá', cues: [[0, 7]] },
  ]);
});

test('text in UTF-8 is read as such, whatever charset it quotes', async () => {
  const note = 'Use <meta charset="iso-8859-1"> na seção.';
  expect(await texts(note)).toEqual([note]);
});

test('a form feed ends a page of text, and a last one adds none', async () => {
  expect(await texts('One\r\nline\f\fThre\u0301e\0\f\n')).toEqual(['One\nline', '', 'Thrée']);
});

test('Markdown with old line ends, no-break spaces or a terminal’s colours reads like a clean file', async () => {
  expect(await texts('#\xa0Title\r\r\x1b[1m\x1b[32mOne\x1b[0m\r\rTwo', { name: 'a.md' })).toEqual(['Title\nOne\nTwo']);
});

test('text in UTF-16 is read', async () => {
  expect(await texts(Buffer.from('\ufeffRevisão às três', 'utf16le'))).toEqual(['Revisão às três']);
});

describe('lists of links', () => {
  test('a bookmarks file gives its web links, once each', async () => {
    const bookmarks = `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p><DT><H3>Study</H3>
      <DT><A HREF="https://a.test/?x=1&amp;y=2" ADD_DATE="1">A</A><DT><A HREF="javascript:void(0)">Tool</A>
      <DT><A HREF="http://b.test/">B</A><DT><A HREF="http://b.test/">B again</A></DL>`;
    expect(await read(bookmarks)).toEqual({ links: ['https://a.test/?x=1&y=2', 'http://b.test/'] });
  });

  test('a text is a list only if it is nothing but links', async () => {
    expect(await read('\ufeffhttps://a.test/\r\n\r\n"https://b.test/",\r\n')).toEqual({
      links: ['https://a.test/', 'https://b.test/'],
    });
    expect((await read('https://a.test/ explains it')).kind).toBe('text');
  });

  test('a link that cannot be imported does not spoil the others', async () => {
    const list = 'https://a.test/,https://b.test/\nhttps://me:secret@c.test/\nhttp://\nhttps://d.test/';
    expect(await read(list)).toEqual({ links: ['https://a.test/', 'https://b.test/', 'https://d.test/'] });
  });

  test.each([
    ['a.csv', 'https://a.test/x,One\nhttps://b.test/,Two'],
    ['a.CSV', 'https://a.test/x;One, or two\r\n;\r\nhttps://b.test/;Two\r\n'],
    ['a.csv', 'https://a.test/x,The first; a title\nhttps://b.test/'],
    ['a.csv', 'URL,Title\n"https://a.test/x","One, ""1""\nand more"\nhttps://b.test/,'],
    ['a.csv', 'sep=;\nLink;Título;Tema\nhttps://a.test/x;Um;a\nhttps://b.test/;Dois;b'],
    ['a.csv', 'https://a.test/x,https://b.test/'],
    ['a.txt', 'URL\tTitle\nhttps://a.test/x\tThe first\nhttps://b.test/\tTwo'],
  ])('a table gives its links without their titles: %s %j', async (name, table) => {
    expect(await read(table, { name })).toEqual({ links: ['https://a.test/x', 'https://b.test/'] });
  });

  test.each([
    ['a.txt', 'https://a.test/@1,2\nhttps://b.test/x,y'],
    ['a.csv', 'URL\nhttps://a.test/@1,2\nhttps://b.test/x,y'],
    ['a.csv', '"https://a.test/@1,2",One\n"https://b.test/x,y",Two'],
    ['a.csv', 'https://a.test/@1,2;One\nhttps://b.test/x,y;Two'],
  ])('a comma that belongs to a link stays in it: %s %j', async (name, list) => {
    expect(await read(list, { name })).toEqual({ links: ['https://a.test/@1,2', 'https://b.test/x,y'] });
  });

  test.each([
    ['a.txt', 'https://a.test/, which explains it'],
    ['a.txt', 'Read this\nhttps://a.test/'],
    ['a.csv', 'https://a.test/,One\nA note,Two'],
  ])('notes that hold a link stay text: %s %j', async (name, notes) => {
    expect(await texts(notes, { name })).toEqual([notes]);
  });

  test('more links than the limit are refused', async () => {
    const links = Array.from({ length: 5001 }, (_, i) => `https://a.test/${i}`);
    await expect(read(links.join('\n'))).rejects.toMatchObject({ code: 'too_large' });
  });
});

test('the kind is told from the content, whatever the name says', async () => {
  const kind = async (content, name) => (await read(content, { name })).kind;
  expect(await kind(await pdf(['Text']), 'notes.txt')).toBe('pdf');
  expect(await kind(pptx([{ shapes: slideShape('Text') }]), 'deck.docx')).toBe('slides');
  expect(await kind(srt([[1, 'Text']]), 'captions.html')).toBe('video');
  expect(await kind('<!DOCTYPE html><p>Text', 'paper.pdf')).toBe('web');
  expect(await kind('BM25 ranks files that start with %PDF-1.7 as well.', 'paper.pdf')).toBe('text');
});

test.each([
  ['an empty file', '', 'empty_source', /empty/],
  ['white space', ' \n\n', 'empty_source', /no text/],
  ['an archive of other files', zip({ 'a.txt': 'a' }), 'unknown_format', /Unpack/],
  ['a document that is cut short', docx([{ text: 'a' }]).subarray(0, 200), 'damaged_file', /incomplete/],
  ['a document with a broken part', zip({ 'word/document.xml': '<a>' }), 'damaged_file', /Word/],
  ['a slide that nests without end', pptx([{ shapes: '<p:grpSp>'.repeat(30_000) }]), 'resource_limit', /nested/],
  ['an old Office file', Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex')], 600), 'unknown_format', /DOCX/],
  ['a recording', Buffer.concat([Buffer.from('fLaC')], 600), 'unknown_format', /captions/],
  ['other binary data', Buffer.alloc(600, 1), 'unknown_format', /It reads PDF/],
])('%s is refused with the cause', async (_, content, code, message) => {
  await expect(read(content)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});
