import { expect, test } from 'vitest';
import { pdf, prose, webPage } from '../../support/documents.js';
import { startReader } from './reader.js';

const { read, texts } = startReader();
const filler = `<p>${prose(8)}</p>`;
const textOf = async (article, options?) => (await texts(webPage(filler + article + filler, options))).join('\n');

test('the article is cut into sections under its headings, without the site around it', async () => {
  const article = `<h1>Memory</h1><p>${prose(6, 1)}</p>
    <section id="sleep"><h2>Sleep <a class="headerlink" href="#sleep">¶</a></h2><p>${prose(6, 2)}</p></section>
    <h2><span id="recall">Recall</span></h2><p>${prose(6, 3)}</p>`;
  const head = '<link rel="canonical" href="https://example.test/memory">';
  expect(await read(webPage(article, { head }))).toEqual({
    kind: 'web',
    mediaType: 'text/html',
    title: 'Memory',
    url: 'https://example.test/memory',
    pages: [
      { heading: 'Memory', text: `Memory\n${prose(6, 1)}` },
      { heading: 'Sleep', anchor: 'sleep', text: `Sleep\n${prose(6, 2)}` },
      { heading: 'Recall', anchor: 'recall', text: `Recall\n${prose(6, 3)}` },
    ],
  });
});

test.each([
  ['blocks do not run together', '<ul><li>one</li><li>two<br>three</li></ul>', 'one\ntwo\nthree'],
  [
    'inline markup does not part a word',
    '<p>A <b>sp</b>aced&nbsp;<a href="/x">re\u00adview</a>.</p>',
    'A spaced review.',
  ],
  [
    'a row is one line',
    '<table><tr><th>Day</th><th>Kept</th></tr><tr><td>1</td><td><p>58%</p></td></tr></table>',
    'Day\tKept\n1\t58%',
  ],
  ['code keeps its indentation', '<pre>if due:\n    review()</pre>', 'if due:\n    review()'],
  [
    'a formula is given once, as TeX',
    '<p>So <span style="display:none" class="mwe-math-mathml-inline"><math alttext="{\\displaystyle e^{-t}}"><mi>e</mi></math></span><img alt="e"> falls.</p>',
    'So e^{-t} falls.',
  ],
  ['wrapped Japanese gets no space', '<p>新しいリク\n   エスト</p>', '新しいリクエスト'],
  [
    'what is hidden is left out',
    '<p>Seen<span hidden> one</span><span style="display: none"> two</span>.</p>',
    'Seen.',
  ],
])('%s', async (_, html, expected) => {
  expect(await textOf(html)).toBe(`${prose(8)}\n${expected}\n${prose(8)}`);
});

test('struck-out wording is left out, however it is struck', async () => {
  const head = '<style>span.revogado, .x { text-decoration: line-through }</style>';
  const law = `<p>Art. 1º <del>um</del><s>dois</s><span style="text-decoration:line-through">três</span>
    <span class="revogado">quatro</span> vigente.</p><strike><p>Art. 2º</p><p>Art. 3º</p></strike>`;
  expect(await textOf(law, { head })).toBe(`${prose(8)}\nArt. 1º vigente.\n${prose(8)}`);
});

test('a manual whose parts lie in separate boxes is kept whole', async () => {
  const parts = [1, 2, 3, 4, 5].map((n) => prose(n === 3 ? 14 : 5, n));
  const boxes = parts.map((part, i) => `<div><div><div><h2>Part ${i}</h2><div><p>${part}</p></div></div></div></div>`);
  expect(await texts(`<html><title>Manual</title>${boxes.join('')}`)).toEqual(
    parts.map((part, i) => `Part ${i}\n${part}`),
  );
});

test('an article that is only in noscript is found', async () => {
  expect(await texts(`<html><body><div id="app"></div><noscript>${filler}</noscript>`)).toEqual([prose(8)]);
});

test.each([
  ['blocked_by_site', 'Just a moment...', '<p>Enable JavaScript and cookies to continue</p>'],
  ['blocked_by_site', 'Portal', '<form><label>Senha</label><input type="password"><p>Esqueci a senha</p></form>'],
  [
    'blocked_by_site',
    'App',
    '<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>',
  ],
  ['page_missing', 'Página não encontrada | Jornal', '<h1>Ops!</h1><p>Volte ao início.</p>'],
  ['fetch_failed', '502 Bad Gateway', '<h1>502 Bad Gateway</h1><hr>nginx'],
  ['empty_source', 'Blank', '<img src="a.png">'],
])('%s is the answer to a page titled "%s"', async (code, title, body) => {
  await expect(read(`<!doctype html><title>${title}</title>${body}`)).rejects.toMatchObject({ code });
});

test('an article about such pages is not taken for one', async () => {
  const page = webPage(`<p>Verify you are human.</p><input type="password">${filler.repeat(3)}`, {
    title: '404 - What it means',
  });
  expect((await read(page)).kind).toBe('web');
});

test('a list of very many items is read whole', async () => {
  const text = await textOf(`<ul>${'<li>item'.repeat(150_000)}</ul>`);
  expect(text.match(/^item$/gm)).toHaveLength(150_000);
});

test('the charset comes from HTTP, from the page, or from the bytes themselves', async () => {
  const sentence = 'A memória não é uma gravação: é uma reconstrução, com “lacunas”.';
  const windows1252 = (html) => Buffer.from(html.replace('“', '\x93').replace('”', '\x94'), 'latin1');
  const page = `<html><p>${sentence}</p>`;
  expect(await texts(windows1252(page), { contentType: 'text/html; charset=ISO-8859-1' })).toEqual([sentence]);
  expect(await texts(windows1252(`<meta charset="latin1">${page}`))).toEqual([sentence]);
  expect(await texts(windows1252(page))).toEqual([sentence]);
  expect(await texts(`<html><!--${' '.repeat(100_000)}--><p>${sentence}`)).toEqual([sentence]);
});

test('a thread that has read a PDF still reads a page in a multi-byte encoding', async () => {
  await read(await pdf(['Text']));
  const page = Buffer.concat([
    Buffer.from(`<meta charset="euc-jp"><p>${'a'.repeat(5000)} `),
    Buffer.from('b5adb2b1', 'hex'),
  ]);
  expect((await texts(page)).at(-1)).toMatch(/記憶$/);
});

test('nesting past the limit is refused, and deep nesting within it is read', async () => {
  await expect(read(`<html>${'<div>'.repeat(100_000)}deep`)).rejects.toMatchObject({ code: 'resource_limit' });
  expect(await texts(`<html>${'<div>'.repeat(2900)}deep`)).toEqual(['deep']);
});
