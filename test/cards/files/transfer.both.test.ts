import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { removeUnusedMedia } from '../../../src/cards/files/unused-media.js';
import { startApp } from '../../support/app.js';
import { lembra } from '../../support/processes.js';
import { ankiPackage, CLOZE, CREATED, DAY, inPackage, OGG, PNG, REVERSED } from './packages.js';
import { newStudent, sides } from './student.js';

const app = await startApp({}, { worker: false });

const learnt = (start, more) => ({
  ...{ type: 2, queue: 2, due: 30, ivl: 20, factor: 2500, reps: 2, ...more },
  log: [
    { at: CREATED + start, ease: 3, type: 0 },
    { at: CREATED + start + 10 * DAY, ease: 3, type: 1 },
  ],
});
const NOTES = [
  {
    fields: ['Organ? <img src="cora%C3%A7%C3%A3o%201.png">', 'heart[sound:heart.ogg]'],
    deck: 'Biology::Human body',
    tags: 'exam',
    cards: [learnt(1, { queue: -1 })],
  },
  { type: REVERSED, fields: ['cão', 'dog'], deck: 'Words', cards: [learnt(2, { due: 20_000 }), {}] },
  { type: CLOZE, fields: ['{{c1::Lima}} is in Peru', ''] },
];
const MEDIA = { 'coração 1.png': PNG, 'heart.ogg': OGG, 'unused.ogg': Buffer.concat([OGG, OGG]) };
const DECK = ankiPackage(NOTES, { media: MEDIA });
const linksOf = ({ frontText, backText }) => `${frontText}${backText}`.match(/\/api\/v1\/media\/\w+/g);

test.each(['anki2', 'anki21', 'anki21b'])(
  'a package with collection.%s brings cards, decks, tags, media and history',
  async (generation) => {
    const student = await newStudent(app);
    const report = await student.import(ankiPackage(NOTES, { generation, media: MEDIA }));
    expect(report).toEqual({ imported: 4, skipped: 0, duplicates: 0, reviews: 4, losses: [] });
    const [heart, ...others] = await student.cards();
    const [image, sound] = linksOf(heart);
    expect(sides([heart, ...others])).toEqual([
      [`Organ? ![](${image})`, `heart [heart.ogg](${sound})`],
      ['cão', 'dog'],
      ['dog', 'cão'],
      ['**[…]** is in Peru', '**Lima** is in Peru'],
    ]);
    expect(heart).toMatchObject({ tags: ['Biology', 'Biology::Human body', 'exam'], suspended: true });
    const { decks } = (await student.call('GET /decks')).body;
    expect(decks.map(({ name, total, due }) => [name, total, due])).toEqual([
      ['Biology', 1, 0],
      ['Biology::Human body', 1, 0],
      ['Words', 2, 0],
    ]);
    expect((await student.call('GET /review?timeZone=UTC')).body.card.frontText).toBe('dog');
    const reply = await student.download(image);
    expect([reply.headers.get('content-type'), Buffer.from(await reply.arrayBuffer())]).toEqual(['image/png', PNG]);
  },
);

test('importing again adds nothing, even at the same moment', async () => {
  const student = await newStudent(app);
  const both = await Promise.all([student.import(DECK), student.import(DECK)]);
  expect([both[0].imported + both[1].imported, both[0].reviews + both[1].reviews]).toEqual([4, 4]);
  expect(await student.import(ankiPackage(NOTES, { generation: 'anki2' }))).toMatchObject({ imported: 0, skipped: 4 });
  expect(await student.import('a,b\ncão,dog\na,b')).toMatchObject({ imported: 1, duplicates: 2 });
  expect(await student.import('a;b')).toMatchObject({ imported: 0, duplicates: 1 });
  expect([(await student.cards()).length, (await student.decks()).length]).toEqual([5, 3]);
});

async function studentWithHistory() {
  const student = await newStudent(app);
  await student.import(DECK);
  const content = { frontText: '=SUM(A1) and $x_1$', backText: '- a\n- <b>"b"</b>', tags: ['civil law', 'x'] };
  for (const rating of ['Again', 'Easy']) {
    const { id } = (await student.call('POST /cards', content)).body;
    const review = { cardId: id, reviewId: crypto.randomUUID(), rating, reviewedTimeZone: 'America/Sao_Paulo' };
    expect((await student.call('POST /review', review)).status).toBe(200);
  }
  await student.call('POST /decks', { name: 'Law', tags: ['civil law', 'tax law'] });
  return student;
}

test.each([
  ['in the bin', false],
  ['gone from the bin', true],
])('cards that are %s come back from a file with each review once', async (_, emptied) => {
  const student = await studentWithHistory();
  const histories = async () => kept(await student.cards(), ({ frontText, events }) => [frontText, events]);
  const [before, exported] = [await histories(), await student.export('format=apkg')];
  await student.call('POST /bin', { cardIds: (await student.cards()).map(({ id }) => id) });
  if (emptied) await student.call('DELETE /bin');
  expect(await student.import(DECK)).toMatchObject({ imported: 4, reviews: 0 });
  expect(await student.import(exported)).toMatchObject({ imported: 2, reviews: 0 });
  expect(await histories()).toEqual(before);
  const stored = app.services.db.selectFrom('review_events').select('id');
  expect(await stored.where('workspace_id', '=', student.workspace.id).execute()).toHaveLength(6);
});

test('a deleted card that was studied further in Anki brings only its newer reviews', async () => {
  const student = await newStudent(app);
  const card = learnt(1);
  await student.import(ankiPackage([{ fields: ['a', 'b'], cards: [{ ...card, log: card.log.slice(0, 1) }] }]));
  await student.call('POST /bin', { cardIds: [(await student.cards())[0].id] });
  expect(await student.import(ankiPackage([{ fields: ['a', 'b'], cards: [card] }]))).toMatchObject({ reviews: 1 });
  expect((await student.cards())[0].events.map(({ reviewedAt }) => reviewedAt)).toEqual(card.log.map(({ at }) => at));
});

const kept = (cards, describe) => cards.map(describe).sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));

test.each(['apkg', 'csv', 'tsv'])('a round trip through %s keeps cards, tags and schedules', async (format) => {
  const [first, second] = [await studentWithHistory(), await newStudent(app)];
  const file = await first.export(`format=${format}`);
  expect(await second.import(file)).toMatchObject({ imported: 6, losses: [] });
  const essence = ({ frontText, backText, cardType, tags, suspended, schedule, events }) => [
    ...[frontText, backText, cardType, tags, suspended, schedule],
    format === 'apkg' && events.map(({ rating, reviewedAt, state, day }) => [rating, reviewedAt, state, day]),
  ];
  expect(kept(await second.cards(), essence)).toEqual(kept(await first.cards(), essence));
  expect(await first.import(file)).toMatchObject({ imported: 0, duplicates: 6 });
  if (format !== 'apkg') return;
  expect(await second.decks()).toEqual(await first.decks());
  expect((await second.download(linksOf((await second.cards())[0])[1])).status).toBe(200);
});

test('Anki’s own columns hold the cards, their decks, media and schedules', async () => {
  const [first, second] = [await studentWithHistory(), await newStudent(app)];
  const { result, entries, bytes } = inPackage(await first.export('format=apkg'), (db) => {
    db.exec(
      `update notes set data = ''; update cards set data = json_remove(data, '$.lembra'); update col set conf = json_remove(conf, '$.lembra')`,
    );
    const deck = `(select decks ->> ('$."' || did || '".name') from col)`;
    return db.prepare(`select flds, tags, ${deck} as deck from cards join notes on notes.id = nid order by nid`).all();
  });
  const [image, sound] = Object.values(JSON.parse(Buffer.from(entries.media).toString())).sort((a) =>
    a.endsWith('png') ? -1 : 1,
  );
  expect(result[0].flds).toBe(`Organ? <img src="${image}" alt="">\x1fheart [sound:${sound}]`);
  expect(result[5]).toEqual({
    flds: '=SUM(A1) and \\(x_1\\)\x1f<ul>\n<li>a</li>\n<li>&lt;b&gt;&quot;b&quot;&lt;/b&gt;</li>\n</ul>',
    tags: ' civil_law x ',
    deck: 'Law',
  });
  expect(result.map(({ deck }) => deck)).toEqual(['Biology::Human body', 'Words', 'Words', 'Personal', 'Law', 'Law']);

  expect(await second.import(bytes)).toMatchObject({ imported: 6, reviews: 6, losses: [] });
  const essence = ({ frontText, suspended, schedule: { dueAt, ...schedule } }) => [
    frontText,
    suspended,
    schedule,
    dueAt && Math.floor((dueAt - CREATED) / DAY),
  ];
  expect(kept(await second.cards(), essence)).toEqual(kept(await first.cards(), essence));
  expect(await first.import(bytes)).toMatchObject({ imported: 0 });
});

test('one deck can be exported alone', async () => {
  const student = await studentWithHistory();
  const words = (await student.call('GET /decks')).body.decks.find(({ name }) => name === 'Words');
  expect((await student.export(`format=csv&deckId=${words.id}`)).toString().trim().split('\n')).toHaveLength(3);
});

test('cards and media are their owner’s alone, and a key that only reads cannot import', async () => {
  const [owner, other] = [await newStudent(app), await newStudent(app)];
  await owner.import(DECK);
  expect((await other.download(linksOf((await owner.cards())[0])[0])).status).toBe(404);
  expect((await other.download(`/api/v1${owner.path}/export`)).status).toBe(404);
  const { secret } = await owner.credential('key', { cards: 'read' });
  expect((await app.upload(secret, `POST ${owner.path}/import`, 'a.csv', 'a,b')).status).toBe(403);
  expect((await app.api(secret, `GET ${owner.path}/export?format=csv`)).status).toBe(200);
});

test.each([
  ['cut short', DECK.subarray(0, 900), /damaged/],
  ['no database inside', zipSync({ 'collection.anki2': Buffer.from('x'.repeat(600)) }), /damaged/],
  ['a spreadsheet', zipSync({ 'xl/workbook.xml': Buffer.from('<a/>') }), /as CSV/],
  ['an image', PNG, /no file of cards/],
])('a file that is %s is refused, and nothing is added', async (_, content, message) => {
  const student = await newStudent(app);
  const { status, text } = await student.upload(content, 'deck.apkg');
  expect([Math.floor(status / 100), await student.cards()]).toEqual([4, []]);
  expect(text).toMatch(message);
});

test('the command imports a file by its content, and exports by its name', async () => {
  const { email } = await app.newUser();
  const cards = (verb, name) => lembra(app.env, 'cards', verb, join(app.folder, name), '--user', email);
  writeFileSync(join(app.folder, 'deck.txt'), DECK);
  expect((await cards('import', 'deck.txt')).lines).toMatchObject([{ imported: 4, skipped: 0 }]);
  expect((await cards('export', 'out.CSV')).lines).toEqual([{ exported: 4 }]);
  expect(existsSync(join(app.folder, 'out.CSV'))).toBe(true);
  expect((await cards('export', 'out.xlsx')).code).toBe(2);
});

test('media go once no card links to them, in the bin or out of it', async () => {
  const student = await newStudent(app);
  await student.import(DECK);
  const [card] = await student.cards();
  const [image, sound] = linksOf(card);
  async function statuses(days) {
    await removeUnusedMedia({ ...app.services, clock: () => Date.now() + days * DAY }, student.id);
    return [(await student.download(image)).status, (await student.download(sound)).status];
  }
  await student.call(`PATCH /cards/${card.id}`, { backText: 'heart' });
  expect([await statuses(0), await statuses(2)]).toEqual([
    [200, 200],
    [200, 404],
  ]);
  await student.call('POST /bin', { cardIds: [card.id] });
  expect(await statuses(2)).toEqual([200, 404]);
  await student.call('DELETE /bin');
  expect(await statuses(2)).toEqual([404, 404]);
});
