import type { Query } from '../query.js';
import type { Term } from '../terms.js';
import { expectedAnswer } from './answers.js';
import { headingScore, isHeading, listingScore } from './layout.js';
import type { Reading, Sentence } from './reading.js';
import { scalesOf } from './scales.js';
import { defines, framedTerms, pairedTerms, refersBack } from './wording.js';

/** The logarithm of a usual question's number of terms. */
const USUAL_SIZE = 1.8;

/** How many characters to either side of a sentence count as close to it. */
const CLOSE = 150;

/** Masks of the query's terms over a whole page, and how often it has each term. */
function survey({ sentences }: Reading, terms: Term[]) {
  const page = { found: 0, exact: 0, alike: 0, kin: 0, uses: terms.map(() => 0), pairs: sentences.map(pairedTerms) };
  for (const sentence of sentences) {
    for (const { found } of sentence.occurrences) {
      const bit = 31 - Math.clz32(found);
      if (found) page.uses[bit] = (page.uses[bit] ?? 0) + 1;
    }
    page.found |= sentence.found;
    page.exact |= sentence.exact;
    page.alike |= sentence.alike;
    page.kin |= sentence.kin;
  }
  return page;
}

const evoked = ({ found, alike, kin }: Sentence) => found | alike | kin;

/** The terms that a sentence and those close to it evoke. */
function evokedCloseTo(sentences: Sentence[], index: number, { start, end }: Sentence) {
  let mask = 0;
  for (const step of [-1, 1]) {
    for (let at = index; at >= 0; at += step) {
      const other = sentences[at];
      if (!other || other.end <= start - CLOSE || other.start >= end + CLOSE) break;
      mask |= evoked(other);
    }
  }
  return mask;
}

/** What speaks for each page, and for each of its sentences, holding the answer. Most are shares of the query, 0 to 1. */
export function describe(readings: Reading[], terms: Term[], query: Query) {
  const { count, idf, rare, topical, telling, names, verbs } = scalesOf(
    terms,
    readings.flatMap(({ sentences }) => sentences),
  );
  const answer = expectedAnswer(query);
  // The longer a query is, the less likely a share of it is to match by chance.
  const size = Math.log(terms.length + 1) - USUAL_SIZE;
  const surveyed = readings.map((reading) => ({ reading, page: survey(reading, terms) }));

  return surveyed.map(({ reading, page }) => {
    const { sentences, context, tokens, sheet } = reading;
    const fellows = surveyed.filter((other) => other.reading.sheet.memory.id === sheet.memory.id);
    // As in BM25: further uses of a term count for less, and for less in a longer page.
    const half = 0.45 + tokens.length / 200;
    const ofPage = {
      pageExact: idf(page.exact),
      pageAlike: idf(page.alike & ~page.found),
      pageKin: idf(page.kin & ~page.found),
      pageDensity: page.uses.reduce((sum, uses, bit) => sum + (idf(1 << bit) * uses) / (uses + half), 0),
      pagePairs: count(page.pairs.reduce((all, mask) => all | mask, 0)),
      pageBest: sentences.reduce((best, { found }) => Math.max(best, idf(found)), 0),
      pageLength: Math.log(tokens.length + 20),
      title: idf(context),
      memory: idf(fellows.reduce((mask, other) => mask | other.page.found, context)),
      memoryPages: Math.log(fellows.length),
    };
    const foundIn = (index: number) => (index < 0 ? 0 : (sentences[index]?.found ?? 0));
    const pairedIn = (index: number) => (index < 0 ? 0 : (page.pairs[index] ?? 0));
    const listing = listingScore(sheet);
    let [earlier, section] = [0, 0];
    const ofSentences = sentences.map((sentence, index) => {
      const { found, exact, alike, kin } = sentence;
      const heading = isHeading(sheet, sentence);
      let around = context;
      for (let at = index - 3; at <= index + 2; at++) around |= foundIn(at);
      const previous = idf(foundIn(index - 1) & ~found);
      const offers = Number(answer.offers(tokens, sentence));
      const features = {
        matches: Number(found !== 0),
        count: count(found),
        telling: telling(found),
        sized: idf(found) * size,
        exact: idf(exact),
        alike: idf(alike & ~found),
        kin: idf(kin & ~found),
        rare: rare(found),
        names: idf(found & names),
        verbs: idf(found & verbs),
        titleAgain: idf(found & context),
        firstMention: idf(found & ~earlier),
        earlier: idf((earlier | context) & ~found),
        previous,
        referred: previous && refersBack(reading, sentence) ? previous : 0,
        next: idf(foundIn(index + 1) & ~found),
        close: idf(context | evokedCloseTo(sentences, index, sentence)),
        heading: Number(heading),
        section: idf(section & ~found),
        sectionAgain: idf(section & found),
        aroundSized: idf(around) * size,
        aroundTopical: topical(around),
        aroundNames: idf(around & names),
        pairsNear: count(pairedIn(index - 1) | pairedIn(index) | pairedIn(index + 1)),
        missing: Math.log(1.05 - idf(around)),
        sameBefore: count(framedTerms(reading, sentence, terms, query)),
        givesFigure: answer.kind === 'time' || answer.kind === 'amount' ? offers : 0,
        givesWords: answer.kind === 'time' || answer.kind === 'amount' ? 0 : offers,
        defines: Number(answer.kind === 'definition' && defines(reading, sentence)),
      };
      earlier |= found;
      if (heading) section = evoked(sentence);
      return { sentence, features, layout: listing + (heading ? headingScore(sentence, features.count) : 0) };
    });
    return { sheet, ofPage, ofSentences };
  });
}

type Description = ReturnType<typeof describe>[number];
export type PageFeatures = Description['ofPage'];
export type SentenceFeatures = Description['ofSentences'][number]['features'];
