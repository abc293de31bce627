// `npm run fit -- DIR`: prints the ranking's weights, fitted to a folder's question sets. See docs/search.md.
import { authenticate } from '../../dist/src/access/authenticate.js';
import { openServices } from '../../dist/src/connectors/services.js';
import { readSettings } from '../../dist/src/platform/settings.js';
import { parseQuery } from '../../dist/src/search/query.js';
import { examine } from '../../dist/src/search/ranking/rank.js';
import { retrieve } from '../../dist/src/search/retrieve.js';
import { withServer } from '../bench/measure.mjs';
import { answerSpans, HELD_OUT, importSet, questionSets } from '../bench/question-sets.mjs';
import { fitWeights } from './softmax.mjs';

const PAGES = 12;
const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder of question sets: npm run fit -- DIR');

/** The sentences that a search would rank, and which of them hold the answer. */
async function choiceOf(services, caller, question, isSource) {
  const query = parseQuery(question.text);
  const { sheets, terms } = await retrieve(services, caller, query, {}, PAGES);
  const options = examine(sheets, terms, query).described.flatMap(({ sheet, ofPage, ofSentences }) => {
    const spans = isSource(question, sheet.memory.id, sheet.page.number)
      ? answerSpans(sheet.text, question.answers)
      : [];
    return ofSentences.map(({ sentence, features, layout }) => {
      const right = spans.some(([start, end]) => start < sentence.end && end > sentence.start);
      return { features: { ...ofPage, ...features }, offset: layout, right };
    });
  });
  return {
    names: Object.keys(options[0]?.features ?? {}),
    rows: Float32Array.from(options.flatMap(({ features }) => Object.values(features))),
    offsets: options.map(({ offset }) => offset),
    right: options.map(({ right }) => right),
  };
}

const choices = [];
for (const set of questionSets(folder)) {
  await withServer('embedded', async (app) => {
    const isSource = await importSet(app, set);
    const services = await openServices(readSettings(app.env));
    const caller = await authenticate(services, { authorization: `Bearer ${app.key}` });
    for (const question of set.queries.slice(HELD_OUT)) {
      const choice = await choiceOf(services, caller, question, isSource);
      if (choice.right.includes(true)) choices.push(choice);
    }
    await services.close();
  });
}
if (!choices.length) throw new Error(`No set has a question with a findable answer after its first ${HELD_OUT}.`);
const [{ names }] = choices;
const weights = fitWeights(choices, names.length);
console.log(`// From ${choices.length} questions.`);
for (const [at, name] of names.entries()) console.log(`${name}: ${Number(weights[at].toFixed(2))},`);
