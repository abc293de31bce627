import type { Query } from '../query.js';
import type { Term } from '../terms.js';
import { expectedAnswer } from './answers.js';
import type { Reading } from './reading.js';
import { scalesOf } from './scales.js';
import { closestTerms, defines, framedTerms, pairedTerms, refersBack } from './wording.js';

/** The logarithm of a usual question's number of terms. */
const USUAL_SIZE = 1.8;

/** Masks of the query's terms, over a whole page. */
function survey({ sentences }: Reading) {
  const page = { found: 0, exact: 0, alike: 0, repeated: 0, pairs: sentences.map(pairedTerms) };
  for (const sentence of sentences) {
    for (const { found } of sentence.occurrences) {
      page.repeated |= page.found & found;
      page.found |= found;
    }
    page.exact |= sentence.exact;
    page.alike |= sentence.alike;
  }
  return page;
}

/** What speaks for each page, and for each of its sentences, holding the answer. Most are shares of the query, 0 to 1. */
export function describe(readings: Reading[], terms: Term[], query: Query) {
  const { count, idf, rare, topical, telling, names, verbs, askedFor } = scalesOf(
    terms,
    query,
    readings.flatMap(({ sentences }) => sentences),
  );
  const answer = expectedAnswer(query);
  // The longer a query is, the less likely a share of it is to match by chance.
  const size = Math.log(terms.length + 1) - USUAL_SIZE;
  const surveyed = readings.map((reading) => ({ reading, page: survey(reading) }));

  return surveyed.map(({ reading, page }) => {
    const { sentences, context, tokens, sheet } = reading;
    const fellows = surveyed.filter((other) => other.reading.sheet.memory.id === sheet.memory.id);
    const ofPage = {
      pageExact: idf(page.exact),
      pageAlike: idf(page.alike & ~page.found),
      pageRepeats: idf(page.repeated),
      pagePairs: count(page.pairs.reduce((all, mask) => all | mask, 0)),
      pageBest: sentences.reduce((best, { found }) => Math.max(best, idf(found)), 0),
      pageLength: Math.log(tokens.length + 20),
      title: idf(context),
      memory: idf(fellows.reduce((mask, other) => mask | other.page.found, context)),
      memoryPages: Math.log(fellows.length),
    };
    const foundIn = (index: number) => (index < 0 ? 0 : (sentences[index]?.found ?? 0));
    const pairedIn = (index: number) => (index < 0 ? 0 : (page.pairs[index] ?? 0));
    let earlier = 0;
    const ofSentences = sentences.map((sentence, index) => {
      const { found, exact, alike } = sentence;
      const near = context | foundIn(index - 1) | found | foundIn(index + 1);
      const around = near | foundIn(index - 3) | foundIn(index - 2) | foundIn(index + 2);
      const previous = idf(foundIn(index - 1) & ~found);
      const offers = Number(answer.offers(tokens, sentence));
      const features = {
        matches: Number(found !== 0),
        count: count(found),
        telling: telling(found),
        sized: idf(found) * size,
        exact: idf(exact),
        alike: idf(alike & ~found),
        verbs: idf(found & verbs),
        titleAgain: idf(found & context),
        firstMention: idf(found & ~earlier),
        earlier: idf((earlier | context) & ~found),
        previous,
        referred: previous && refersBack(reading, sentence) ? previous : 0,
        next: idf(foundIn(index + 1) & ~found),
        near: idf(near),
        aroundSized: idf(around) * size,
        aroundRare: rare(around),
        aroundTopical: topical(around),
        aroundNames: idf(around & names),
        aroundAskedFor: idf(around & askedFor),
        closest: closestTerms(sentence, idf),
        pairsNear: count(pairedIn(index - 1) | pairedIn(index) | pairedIn(index + 1)),
        missing: Math.log(1.05 - idf(around)),
        length: Math.log(sentence.last - sentence.first + 1),
        sameBefore: count(framedTerms(reading, sentence, terms, query, -1)),
        sameAfter: count(framedTerms(reading, sentence, terms, query, 1)),
        givesFigure: answer.kind === 'time' || answer.kind === 'amount' ? offers : 0,
        givesWords: answer.kind === 'time' || answer.kind === 'amount' ? 0 : offers,
        defines: Number(answer.kind === 'definition' && defines(reading, sentence)),
      };
      earlier |= found;
      return { sentence, features };
    });
    return { sheet, ofPage, ofSentences };
  });
}

type Description = ReturnType<typeof describe>[number];
export type PageFeatures = Description['ofPage'];
export type SentenceFeatures = Description['ofSentences'][number]['features'];
