import type { Span, Token } from '../analysis/tokens.js';
import type { Query } from '../query.js';
import { seams } from '../sheets.js';
import type { Reading } from './reading.js';

/** A query of so many words that stands in a text word for word is a passage of it. */
const PASSAGE_WORDS = 3;

type Place = [reading: Reading, span: Span];

/** The places in `tokens` where the phrase starts. */
function runs(tokens: Token[], phrase: Token[]) {
  const starts: number[] = [];
  const head = phrase[0]?.head;
  for (let at = 0; at + phrase.length <= tokens.length; at++) {
    if (tokens[at]?.head !== head) continue;
    let same = 0;
    while (same < phrase.length && tokens[at + same]?.word.form === phrase[same]?.word.form) same++;
    if (same === phrase.length) starts.push(at);
  }
  return starts;
}

const spanOf = (tokens: Token[]) => ({ start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 });

function placesOf(readings: Reading[], phrase: Token[]): Place[] {
  const within = readings.flatMap((reading) =>
    runs(reading.tokens, phrase).map((at): Place => [reading, spanOf(reading.tokens.slice(at, at + phrase.length))]),
  );
  // An excerpt is of one page, so a phrase that runs over a page break is found as its two halves.
  const across = seams(readings).flatMap(([before, after]): Place[] => {
    const tail = before.tokens.slice(Math.max(0, before.tokens.length - phrase.length + 1));
    const [at] = runs([...tail, ...after.tokens.slice(0, phrase.length - 1)], phrase);
    if (at === undefined) return [];
    const rest = after.tokens.slice(0, phrase.length - tail.length + at);
    return [
      [before, spanOf(tail.slice(at))],
      [after, spanOf(rest)],
    ];
  });
  return [...within, ...across];
}

function mark(places: Place[]) {
  for (const [reading, span] of places) {
    const sentence = reading.sentences.find(({ end }) => end > span.start);
    if (sentence) sentence.phrase ??= span;
  }
}

/**
 * Marks the sentences where the query's phrases stand, and gives the readings that may yield results. Quotation marks
 * beside other words are often loosely meant, so they then bind only if some page has all that they enclose.
 */
export function markPhrases(readings: Reading[], { tokens, phrases, onlyPhrases }: Query) {
  const places = phrases.map((phrase) => placesOf(readings, phrase));
  const complete = readings.filter((reading) => places.every((own) => own.some(([where]) => where === reading)));
  const binding = phrases.length > 0 && (onlyPhrases || complete.length > 0);
  if (tokens.length >= PASSAGE_WORDS) mark(placesOf(readings, tokens));
  if (binding) mark(places.flat());
  return { readings: binding ? complete : readings, phrasesOnly: onlyPhrases };
}
