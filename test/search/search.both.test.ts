import { describe, expect, test } from 'vitest';
import { parseAddress } from '../../src/library/address.js';
import { filler, newLibrary, startSearch } from './library.js';

const services = await startSearch();
const library = await newLibrary(services);

const PAGES = {
  bidding: 'A licitação é dispensável em caso de calamidade pública.',
  law: 'A Lei 8.112/90 rege os servidores, conforme o art. 5º da Constituição.',
  codes: 'O código CID-10 consta do atestado, com a glicemia em mg/dL.',
  covid: 'Cases of COVID19 were counted weekly.',
  cpp: 'Templates make C++ hard to parse.',
  c: 'Pointers make C easy to misuse.',
  hamlet: 'To be, or not to be, that is the question.',
  scattered: 'It is not easy to say what ought to be done, or when.',
  agency: 'The WHO publishes guidance.',
  vitaminA: 'Carrots supply vitamin A in plenty.',
  vitaminD: 'A walk in the sun supplies vitamin D.',
  japanese: '東京大学で物理学を勉強しています。',
  korean: '라이브러리를 동적으로 읽어들인다.',
  russian: 'Программа представляет собой демон.',
  wrote: 'Machado wrote nine novels.',
  ordered: 'The red fox outran the brown dog.',
  reordered: 'The brown fox outran the red dog.',
  foot: 'Every treaty binds the parties and must be performed',
  head: 'by them in good faith, says the convention.',
  undated: 'The observatory opened with a speech by the mayor.',
  dated: 'The observatory opened in 1871 after some delay.',
  long: `${filler(400, 'contracts')} The tide turned at the estuary. Gulls followed the trawler home. ${filler(400, 'deadlines')}`,
};
const page = (name: keyof typeof PAGES) => Object.keys(PAGES).indexOf(name) + 1;
const book = await library.add(Object.values(PAGES), { title: 'Almanac' });

describe('a query finds its page first', () => {
  test.each([
    ['LICITACAO', 'bidding'],
    ['licitação'.normalize('NFD'), 'bidding'],
    ['Quando as licitações podem ser dispensadas?', 'bidding'],
    ['calamiadde', 'bidding'],
    ['8112', 'law'],
    ['8.112/90', 'law'],
    ['art. 5', 'law'],
    ['cid10', 'codes'],
    ['mg/dl', 'codes'],
    ['covid-19', 'covid'],
    ['c++', 'cpp'],
    ['C', 'c'],
    ['to be or not to be', 'hamlet'],
    ['WHO', 'agency'],
    ['vitamin A', 'vitaminA'],
    ['物理学', 'japanese'],
    ['京', 'japanese'],
    ['라이브러리'.normalize('NFD'), 'korean'],
    ['ДЕМОН', 'russian'],
    ['write', 'wrote'],
    ['When did the observatory open?', 'dated'],
    ['"red fox" outran', 'ordered'],
  ] as const)('%s', async (query, name) => {
    expect((await library.pages(query))[0]).toBe(page(name));
  });
});

test('absent words and bare punctuation find nothing', async () => {
  for (const query of ['xylophonist', '?!', '"" *', "'; --"]) expect(await library.find(query)).toEqual([]);
});

test('a quoted phrase finds only its words in their order', async () => {
  expect(await library.pages('"brown fox"')).toEqual([page('reordered')]);
  expect(await library.pages('“fox red”')).toEqual([]);
});

test('a phrase that runs over a page break finds both halves', async () => {
  expect((await library.pages('"must be performed by them"')).sort()).toEqual([page('foot'), page('head')]);
});

test('a passage deep in a long page comes back whole, at its address', async () => {
  const passage = 'turned at the estuary. Gulls followed the trawler';
  const [hit] = await library.find(passage);
  const { start, end } = parseAddress(hit.id) as never;
  expect(hit).toMatchObject({ memoryId: book, text: expect.stringContaining(passage) });
  expect(PAGES.long.slice(start, end)).toBe(hit.text);
});

test('the last word is a prefix only while typing, and matches are marked', async () => {
  expect(await library.find('dispensável calam', { asYouType: true })).toMatchObject([
    {
      marks: [
        [14, 25],
        [37, 47],
      ],
    },
  ]);
  expect(await library.pages('observ', { asYouType: true })).toHaveLength(2);
  expect(await library.find('obs')).toEqual([]);
});

test('a title or a heading finds the pages under it', async () => {
  const { add, pages } = await newLibrary(services);
  await add(['It is green.', { text: 'It has four chambers.', heading: 'The heart' }], { title: 'Biology' });
  expect(await pages('heart')).toEqual([2]);
  expect(await pages('biology')).toHaveLength(2);
});

test('among hundreds of mentions, the page that dwells on a word comes first', async () => {
  const { add, pages } = await newLibrary(services);
  const mentions = Array.from({ length: 300 }, (_, i) => `Exercise ${i} mentions an enzyme.`);
  await add([...mentions, 'An enzyme is a catalyst. Each enzyme binds one substrate.']);
  expect((await pages('enzyme'))[0]).toBe(301);
});

test('a passage that several memories repeat takes one place', async () => {
  const { add, find } = await newLibrary(services);
  const shared = 'Photosynthesis turns light into sugar inside the chloroplast.';
  await Promise.all(Array.from({ length: 10 }, (_, i) => add([`Edition ${i} begins. ${shared}`])));
  await add(['Photosynthesis slows in winter.']);
  expect(await find('photosynthesis')).toHaveLength(2);
});

test('speech without punctuation is cited at the cue where the excerpt begins', async () => {
  const { add, find } = await newLibrary(services);
  const lines = Array.from(
    { length: 40 },
    (_, i) => `and then ${i === 30 ? 'the ribosome' : 'something'} came up in part ${i}`,
  );
  const text = lines.join(' ');
  const cues = lines.map((line, i) => [text.indexOf(line), i * 4]);
  await add([{ text, cues: JSON.stringify(cues) }], { source: 'video' });
  const [hit] = await find('ribosome');
  expect(hit.text).toContain('ribosome');
  expect(hit.citation.seconds).toBe(cues.findLast(([offset]) => offset <= text.indexOf(hit.text))?.[1]);
});

test.each([' . . . . . . ', '........', ', ', ' '])(
  'a contents page with %j before its numbers ranks behind the prose',
  async (leader) => {
    const { add, pages } = await newLibrary(services);
    const topics = ['Vector arithmetic', 'Lists', 'Frames', 'Vector indices', 'Plots', 'Models'];
    await add([
      topics.map((topic, i) => `${topic}${leader}${i + 2}`).join('\n'),
      `${filler(9, 'data')} Arithmetic on a vector is done by element.`,
    ]);
    expect(await pages('vector arithmetic')).toEqual([2, 1]);
  },
);

test('the section that a query names comes before a passing mention', async () => {
  const { add, pages } = await newLibrary(services);
  await add(['Loops also accept data frames.', `${filler(6, 'lists')}\n6.3 Data frames\nEach column has one type.`]);
  expect(await pages('data frames')).toEqual([2, 1]);
});

test('a synonym tells apart the pages that have the same words of a question', async () => {
  const { add, pages } = await newLibrary(services);
  await add([
    'The menu can rename a snapshot.',
    'The menu can erase a snapshot.',
    'O menu pode renomear um ficheiro.',
    'O menu pode apagar um ficheiro.',
  ]);
  expect(await pages('delete snapshot')).toEqual([2, 1]);
  expect(await pages('excluir ficheiro')).toEqual([4, 3]);
  expect(await pages('delete')).toEqual([]);
});

test.each([
  ['How do I just get the median?', 'Chapter I is just a way to get going.', 'The median lies in the middle.'],
  ['Eu quero saber a minha mediana', 'Quero saber a minha nota.', 'A mediana fica no meio.'],
])('the words that %j is put in count for less than its subject', async (query, chatter, answer) => {
  const { add, pages } = await newLibrary(services);
  await add([chatter, answer]);
  expect((await pages(query))[0]).toBe(2);
});

test('a sentence is about the heading above it on its page', async () => {
  const { add, find } = await newLibrary(services);
  const section = (name, days) =>
    `${name}\n${filler(16, 'care')} Germination takes ${days} days. ${filler(16, 'soil')}`;
  await add([[section('Radish', 4), section('Parsley', 21), section('Leek', 12)].join('\n')]);
  const [hit] = await find('How many days does the germination of parsley take?');
  expect(hit.text).toContain('21 days');
});
