import { describe, expect, test } from 'vitest';
import { ankiPackage, BASIC, CLOZE, PNG, REVERSED } from './packages.js';
import { read } from './reading.js';
import { lost, sides } from './student.js';

const rendered = async (...notes) => sides((await read(ankiPackage(notes))).cards);
const custom = (question, answer, fields, css = '') => ({
  type: { name: 'Custom', css, fields: Object.keys(fields), templates: [[question, answer]] },
  fields: Object.values(fields),
});

describe('the HTML of a field becomes Markdown', () => {
  test.each([
    ['a <b>bold</b>&nbsp;and <i>slanted</i> <s>word</s>', 'a **bold** and *slanted* ~~word~~'],
    ['<span style="font-weight: 700">pasted</span>', '**pasted**'],
    ['<b>one<br>two</b>', '**one**  \n**two**'],
    ['<b>a <b>b</b></b><b> c</b>', '**a b c**'],
    ['one<br><br><br>two<div>three</div>', 'one\n\ntwo\n\nthree'],
    ['2*3*4 costs $5, snake_case, _x_ and &lt;b&gt;', '2\\*3\\*4 costs \\$5, snake_case, \\_x\\_ and \\<b>'],
    ['1. not a list', '1\\. not a list'],
    ['a[0](x)', 'a[0]\\(x)'],
    ['H<sub>2</sub>O, 10<sup>-3</sup>, e<sup>ix</sup>', 'H₂O, 10⁻³, e^(ix)'],
    ['<ul><li>a</li><li>b</li></ul>', '-   a\n-   b'],
    ['<pre>if (a &lt; b)<br>  f[0](\\(x\\));</pre>', '```\nif (a < b)\n  f[0](\\(x\\));\n```'],
    ['use <code>a_b*</code>', 'use `a_b*`'],
    [
      '<table><tr><th></th><th>b</th></tr><tr><td>1|2</td><td>x<br>y</td></tr></table>',
      '|  | b |\n| --- | --- |\n| 1\\|2 | x y |',
    ],
    ['<table><tr><td>only</td><td>layout</td></tr></table>', 'only\n\nlayout'],
    ['\\(a_1 * b &lt; c\\) and [$]x^2[/$]', '$a_1 * b < c$ and $x^2$'],
    ['so \\[\\frac{a}{b}<br>= c\\] holds', 'so\n\n$$\n\\frac{a}{b} = c\n$$\n\nholds'],
    ['[latex]Let $x_1$ be[/latex]', 'Let $x_1$ be'],
    [
      '<a href="https://example.org/a (b)">site</a> <a href="javascript:go()">run</a>',
      '[site](https://example.org/a%20%28b%29) run',
    ],
    ['shown<script>hide("<b>")</script><style>b {}</style><!-- note -->', 'shown'],
    ['<h3><a href="https://example.org"></a>Title</h3>', '### Title'],
    ['see <img src="gone.png">', 'see [gone.png]'],
  ])('%s', async (html, markdown) => {
    expect(await rendered({ fields: ['Q', html] })).toEqual([['Q', markdown]]);
  });
});

test('a reversed note gives a card each way, and the back does not repeat the front', async () => {
  expect(await rendered({ type: REVERSED, fields: ['cão', 'dog'] })).toEqual([
    ['cão', 'dog'],
    ['dog', 'cão'],
  ]);
});

test('deletions may be nested, hinted, and shared by several cards', async () => {
  const fields = ['{{c1::Brasília::city}} is the {{c2::capital {{c3::of Brazil}}}} since {{c1,2::1960}}', 'Extra'];
  expect(await rendered({ type: CLOZE, fields, cards: [{}, {}, {}] })).toEqual([
    [
      '**[city]** is the capital of Brazil since **[…]**',
      '**Brasília** is the capital of Brazil since **1960**  \nExtra',
    ],
    ['Brasília is the **[…]** since **[…]**', 'Brasília is the **capital of Brazil** since **1960**  \nExtra'],
    ['Brasília is the capital **[…]** since 1960', 'Brasília is the capital **of Brazil** since 1960  \nExtra'],
  ]);
});

test('a deletion inside a word or a formula leaves no stray marks', async () => {
  expect(await rendered({ type: CLOZE, fields: ['un{{c1::believ}}able \\(x^2 + {{c1::y_1}}\\)', ''] })).toEqual([
    ['un[…]able $x^2 + […]$', 'un**believ**able $x^2 + y_1$'],
  ]);
});

test('conditionals, special fields and filters are applied', async () => {
  const question = '{{#A}}{{^B}}{{kanji:A}}{{/B}}{{#B}}never{{/B}}{{/A}} ({{Subdeck}}, {{Tags}}) {{text:C}}';
  const note = custom(question, '{{furigana:A}}<hr id="answer">{{kana:A}}', {
    A: '日本[にほん] 語[ご]',
    B: '<br>',
    C: '<b>c</b>',
  });
  expect(await rendered({ ...note, deck: 'Languages::Japanese', tags: 'n5' })).toEqual([
    ['日本語 (Japanese, n5) c', '日本(にほん)語(ご)\n\nにほんご'],
  ]);
});

test('what Anki keeps from the question stays off the front, and is on the back', async () => {
  const fields = { Q: '2 + 2', A: '4', H: 'even' };
  expect(
    await rendered(
      custom('{{Q}} {{type:A}} {{hint:H}}', '{{FrontSide}}', fields),
      custom('{{Q}} {{type:A}}', '{{Q}}<hr id=answer>{{type:A}}', fields),
      custom(
        '{{Q}}<p style="display:none">{{A}}</p><p class="a later">{{H}}</p>',
        '{{A}}',
        fields,
        '.later { display: none }',
      ),
    ),
  ).toEqual([
    ['2 + 2', '4\n\neven'],
    ['2 + 2', '4'],
    ['2 + 2', '4'],
  ]);
});

test('whatever is lost is counted and named, and the rest is kept', async () => {
  const notes = [
    { type: CLOZE, fields: ['no {{c1::second}}', ''], cards: [{}, {}] },
    { type: CLOZE, fields: ['{{c1::image-occlusion:rect:left=.1:top=.2}}', ''] },
    { type: BASIC, fields: ['no template', ''], cards: [{ ord: 5 }] },
    { fields: ['long', 'a'.repeat(500_001)] },
    { fields: ['crowded', 'a<br>'.repeat(50_000)] },
    { fields: ['<img src="a.png"><img src="gone.png">', '[sound:notes.txt] <img src="gone.png">'] },
    {
      fields: ['<font color="red">red&nbsp;&amp;<br>blue</font>', '<span style="color: rgb(0, 0, 0)">x</span>'],
      cards: [{ flags: 2 }],
    },
    { fields: ['tagged', '<span style="color: rgb(0, 0, 0)">x</span>'], tags: 'a'.repeat(501) },
    custom('{{edit:A}}{{tts pt_BR:A}}<script>go()</script>', '', { A: 'spoken' }),
  ];
  const found = await read(ankiPackage(notes, { media: { 'a.png': PNG, 'notes.txt': 'words' } }));
  expect(lost(found)).toEqual({
    ...{ empty_front: 1, image_occlusion: 1, broken_card: 1, too_long: 2, missing_media: 1, unsupported_media: 1 },
    ...{ colour: 1, flag: 1, tags: 1, script: 1, speech: 1, unknown_filter: 1 },
  });
  expect(found.losses.find(({ code }) => code === 'missing_media').examples).toEqual(['gone.png']);
  expect(found.losses.find(({ code }) => code === 'colour').examples).toEqual(['red & blue']);
  expect([found.cards.length, found.leftOut]).toEqual([5, 5]);
});
