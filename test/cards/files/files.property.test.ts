import { parse } from 'csv-parse/sync';
import { decodeHTML, escapeText } from 'entities';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newCard } from '../../../src/cards/card.js';
import { clozeNumbers, revealCloze } from '../../../src/cards/files/anki/cloze.js';
import { htmlWriter } from '../../../src/cards/files/anki/html.js';
import { markdownWriter } from '../../../src/cards/files/anki/markdown.js';
import { renderTemplate } from '../../../src/cards/files/anki/template.js';
import { NEW_SCHEDULE, RATINGS } from '../../../src/cards/schedule.js';
import { transition } from '../../../src/cards/scheduler.js';
import { LembraError } from '../../../src/platform/errors.js';
import { runs } from '../../support/property.js';
import { ankiPackage } from './packages.js';
import { NOW, read, SETTINGS, written } from './reading.js';

const madeOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
const awkward = madeOf(...'aç😀=+-@\'",;|\t\n\r #[', '<br>', '{{c1::x}}', 'front', 'back', 'sep=', '\x1f');
const card = fc
  .record({
    frontText: awkward.filter((text) => text.trim() !== ''),
    backText: awkward,
    cardType: awkward,
    tags: fc.array(awkward, { maxLength: 3 }),
    suspended: fc.boolean(),
    ratings: fc.array(fc.constantFrom(...RATINGS), { maxLength: 4 }),
  })
  .map(({ ratings, ...content }) => ({
    ...newCard(content, NOW),
    events: [],
    schedule: ratings.reduce(
      (before, rating) => transition(before, { rating, at: before.dueAt ?? NOW, timeZone: 'UTC' }, SETTINGS),
      NEW_SCHEDULE,
    ),
  }));
const deck = fc.array(card, { minLength: 1, maxLength: 4 });
const essence = (cards) =>
  cards
    .map(({ frontText, backText, cardType, tags, suspended, schedule }) =>
      JSON.stringify([frontText, backText, cardType, tags, suspended, Object.entries(schedule).sort()]),
    )
    .sort();

test.each([
  ['csv', 150],
  ['tsv', 150],
  ['apkg', 20],
])('any cards come back from %s as they were', (format, count) =>
  fc.assert(
    fc.asyncProperty(deck, async (cards) => {
      expect(essence((await read(await written(format, cards))).cards)).toEqual(essence(cards));
    }),
    runs(count),
  ),
);

test('no exported cell starts like a formula', () =>
  fc.assert(
    fc.asyncProperty(deck, async (cards) => {
      expect(
        parse(await written('csv', cards), { bom: true })
          .flat()
          .filter((cell) => /^[=+\-@\t\r]/.test(cell)),
      ).toEqual([]);
    }),
    runs(100),
  ));

test('any text, and any damage to a package, gives cards or a clear refusal', () => {
  const whole = ankiPackage([{ fields: ['Q', 'A'] }]);
  const damaged = fc.tuple(fc.nat(whole.length - 1), fc.nat(255)).map(([at, byte]) => whole.with(at, byte));
  return fc.assert(
    fc.asyncProperty(
      fc.oneof(
        awkward,
        fc.tuple(awkward, awkward, awkward).map((lines) => lines.join('\n')),
        damaged,
      ),
      async (content) => {
        await read(content).catch((error) => expect(error).toBeInstanceOf(LembraError));
      },
    ),
    runs(200),
  );
});

test('sections show exactly when their field is filled, however they nest', () => {
  const fields = new Map([
    ['Full', '{{Empty}}x'],
    ['Empty', '<div><br></div>'],
  ]);
  const name = fc.constantFrom('Full', 'Empty', 'Unknown');
  const { template } = fc.letrec((tie) => ({
    template: fc
      .array(tie('part'), { maxLength: 3 })
      .map((parts) => [0, 1].map((at) => parts.map((part) => part[at]).join(''))),
    part: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(['a', 'a'], ['<b>', '<b>']),
      name.map((field) => [`{{ ${field} }}`, field === 'Full' ? fields.get('Full') : '']),
      fc
        .tuple(fc.constantFrom('#', '^'), name, tie('template'))
        .map(([mark, field, [source, shown]]) => [
          `{{${mark}${field}}}${source}{{/${field}}}`,
          (mark === '#') === (field === 'Full') ? shown : '',
        ]),
    ),
  }));
  fc.assert(
    fc.property(template, ([source, shown]) => {
      expect(renderTemplate(source, { fields, number: 1 }, 'question').html).toBe(shown);
    }),
    runs(300),
  );
});

test('a question hides exactly the words under its deletion, and its answer hides none', () => {
  const { text } = fc.letrec((tie) => ({
    text: fc.array(
      fc.oneof({ maxDepth: 3 }, fc.constant(null), fc.tuple(fc.integer({ min: 1, max: 3 }), tie('text'))),
      { maxLength: 3 },
    ),
  }));
  fc.assert(
    fc.property(text, (tree) => {
      const words = [];
      const spell = (nodes, under) =>
        nodes
          .map((node) => (node ? `{{c${node[0]}::${spell(node[1], [...under, node[0]])}}}` : `w${words.push(under)};`))
          .join('');
      const source = spell(tree, []);
      for (const number of clozeNumbers(source)) {
        const shown = (side) => words.map((_, at) => revealCloze(source, number, side).html.includes(`w${at + 1};`));
        expect(shown('question')).toEqual(words.map((under) => !under.includes(number)));
        expect(shown('answer')).not.toContain(false);
      }
    }),
    runs(200),
  );
});

test('plain text in a field reads the same once it is Markdown', () => {
  const [toMarkdown, toHtml] = [markdownWriter(undefined), htmlWriter(new Map())];
  fc.assert(
    fc.property(madeOf(...'a1 *_`$~#>-+=.!|:<&[]()', '&amp;', '<b>', '\\a'), (text) => {
      fc.pre(!text.includes('[$'));
      expect(decodeHTML(toHtml(toMarkdown(escapeText(text))))).toBe(text.replace(/ +/g, ' ').trim());
    }),
    runs(1000),
  );
});
