import { expect, test } from 'vitest';
import { worthImporting } from '../../src/web/imports/folders.js';
import { linksIn } from '../../src/web/imports/links.js';

test.for([
  [
    'one a line, each once',
    'https://a.test/1\r\n\r\n https://a.test/2 \nhttps://a.test/1',
    ['https://a.test/1', 'https://a.test/2'],
  ],
  ['in a sentence', 'See https://a.test/1, or (https://a.test/2).', ['https://a.test/1', 'https://a.test/2']],
  ['in Markdown', '- [Cell](https://a.test/Cell_(biology))', ['https://a.test/Cell_(biology)']],
  ['between commas', 'https://a.test/1,2,https://a.test/3', ['https://a.test/1,2', 'https://a.test/3']],
  ['without a scheme', 'a.test/page\nwatch youtu.be/abc', ['https://a.test/page', 'https://youtu.be/abc']],
  ['nowhere in plain prose', 'Read ch. 4, i.e. the heart.', []],
] as const)('pasted links are found %s', ([, text, links]) => {
  expect(linksIn(text)).toEqual(links);
});

test("a folder's files come in natural order, without litter or a saved page's assets", () => {
  const paths = [
    '10.pdf',
    '9.pdf',
    'Thumbs.db',
    '~$9.docx',
    '.git/HEAD',
    'page.html',
    'page_files/a.png',
    'my_files/b.pdf',
  ];
  const files = paths.map((path) => ({ path: `Law/${path}`, file: new File([], path) }));
  expect(worthImporting(files).map(({ file }) => file.name)).toEqual([
    '9.pdf',
    '10.pdf',
    'my_files/b.pdf',
    'page.html',
  ]);
});
