import { expect, test } from 'vitest';
import { read } from './reading.js';
import { lost, sides } from './student.js';

const CARDS = [
  ['coração', 'heart, the organ'],
  ['pão', 'bread'],
];

test.each([
  ['commas and a header', 'Front,Back\ncoração,"heart, the organ"\npão,bread\n'],
  ['no header', 'coração,"heart, the organ"\npão,bread'],
  ['Excel in Portuguese', Buffer.from('Pergunta;Resposta\r\ncoração;heart, the organ\r\npão;bread\r\n;\r\n', 'latin1')],
  ['semicolons and no header', 'coração;heart, the organ\npão;bread'],
  [
    'Excel’s Unicode text',
    Buffer.from('\ufeffterm\tdefinition\r\ncoração\t"heart, the organ"\r\npão\tbread\r\n', 'utf16le'),
  ],
  ['a stated separator', 'sep=|\rcoração|heart, the organ\rpão|bread'],
  [
    'a title, an empty column and other order',
    ',My words,\n\n,ANSWER , Question\n,"heart, the organ",coração\n,,\n,bread,pão',
  ],
  ['spaces around quotes', 'front, back\n"coração", "heart, the organ"\n"pão", "bread"'],
  ['a code fence', '```csv\nfront,back\ncoração,"heart, the organ"\npão,bre\0ad\n```\n'],
  ['Quizlet with commas', 'coração,heart, the organ\npão,bread'],
  ['Quizlet on one line', 'coração\theart, the organ;pão\tbread;'],
  ['Quizlet with dashes', 'coração - heart, the organ\npão - bread'],
])('%s', async (_, content) => {
  expect(sides((await read(content)).cards)).toEqual(CARDS);
});

test('Quizlet’s quotes are text, and its definitions may have several lines', async () => {
  const { cards } = await read('"Hi\tsaid "hi"\nlist\tone\ntwo\n5" disk\tsmall');
  expect(sides(cards)).toEqual([
    ['"Hi', 'said "hi"'],
    ['list', 'one\ntwo'],
    ['5" disk', 'small'],
  ]);
});

test('Anki’s text export gives its decks, tags, HTML, reversed cards and deletions', async () => {
  const lines = [
    ...[
      '#separator:tab',
      '#html:true',
      '#guid column:1',
      '#notetype column:2',
      '#deck column:3',
      '#tags column:6',
      '#tags:all',
    ],
    'a1\tBasic (and reversed card)\tWords::Pets\t<b>cão</b>\tdog\tanimal n1',
    '"b#2"\tCloze\tFacts\t{{c1::Lima}} is in {{c2::Peru}}\t\t',
  ];
  const { cards, decks } = await read(lines.join('\n'));
  expect(sides(cards)).toEqual([
    ['**cão**', 'dog'],
    ['dog', '**cão**'],
    ['**[…]** is in Peru', '**Lima** is in Peru'],
    ['Lima is in **[…]**', 'Lima is in **Peru**'],
  ]);
  expect(cards[0].tags).toEqual(['Words', 'Words::Pets', 'all', 'animal', 'n1']);
  expect(decks.map(({ name }) => name)).toEqual(['Words', 'Words::Pets', 'Facts']);
});

test('tags are parted by spaces, unless the column uses commas', async () => {
  const tags = async (content) => (await read(content)).cards.map((card) => card.tags);
  expect(await tags('a,b,law exam\nc,d,')).toEqual([['law', 'exam'], []]);
  expect(await tags('front;back;tags\na;b;civil law, exam\nc;d;civil law')).toEqual([
    ['civil law', 'exam'],
    ['civil law'],
  ]);
});

test('words inside a cell are not taken for a header', async () => {
  expect(sides((await read('front,back\na,"b\nterm\tanswer\n"')).cards)).toEqual([['a', 'b\nterm\tanswer']]);
});

test('with no header, a column of sentences joins the back', async () => {
  expect(sides((await read('cão\tdog\tO cão ladra.')).cards)).toEqual([['cão', 'dog\n\nO cão ladra.']]);
});

test('unused columns, titles and blank fronts are reported', async () => {
  const found = await read('Week 1\nfront,back,difficulty\na,b,hard\n,c,easy');
  expect(found.losses.map(({ code, examples }) => [code, examples])).toEqual([
    ['stray_line', ['Week 1']],
    ['extra_column', ['difficulty']],
    ['empty_front', ['line 4']],
  ]);
});

const header = 'front,back,state,due,step,reps,lapses,stability,difficulty,last_reviewed,scheduled_days';

test.each(['1209,5', '1,209.5', '1.209,5', '1\u00a0209,5', '１２０９.５'])(
  '%s is read as 1209.5',
  async (stability) => {
    const { cards } = await read(`${header}\na,b,review,2025-02-01,,3,0,"${stability}",5,2024-12-20,9`);
    expect(cards[0].schedule.stability).toBe(1209.5);
  },
);

test('an ambiguous date is not guessed', async () => {
  const found = await read(
    `${header}\na,b,review,01/02/2025,,3,0,9,5,2024-12-20,9\nc,d,Review,2025-02-01,,3,0,"9,5",5,2024-12-20,9`,
  );
  expect(found.cards.map(({ schedule }) => [schedule.dueAt, schedule.stability])).toEqual([
    [null, null],
    [Date.UTC(2025, 1, 1), 9.5],
  ]);
  expect(lost(found)).toEqual({ bad_value: 1 });
});

test.each([
  ['', 'empty_source', /no cards/],
  ['front,back\n', 'empty_source', /no cards/],
  ['Only words.\nAnd more of them.', 'unknown_format', /between front and back/],
  ['back,tags\na,b', 'unknown_format', /no column for the front/],
  ['%PDF-1.7\n1,2', 'unknown_format', /no file of cards/],
  ['a,b\nc,"d\ne,f', 'damaged_file', /line 2/],
])('%j is refused', async (content, code, message) => {
  await expect(read(content)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});
