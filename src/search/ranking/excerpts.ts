import { boundary, trim } from '../analysis/sentences.js';
import type { Span } from '../analysis/tokens.js';
import type { Reading, Sentence } from './reading.js';

export const EXCERPT_LENGTH = 600;
/** A shorter sentence, such as a heading, may be the same in passages that are not. */
const TELLING_LENGTH = 40;
/** Less of a neighbouring sentence than this says nothing. */
const LEAST_PADDING = 12;
/** Enough to put the query's very wording ahead of any scattering of its words. */
const PHRASE_FACTOR = 1e5;

export interface Excerpt extends Span {
  reading: Reading;
  /** The sentence that it was grown from. */
  anchor: Sentence;
  odds: number;
  /** The odds per character of the sentences just outside it. */
  before: number;
  after: number;
}

const density = (sentence?: Sentence) => (sentence ? sentence.odds / (sentence.end - sentence.start) : 0);

/** The free stretch of the sheet around an offset. */
function room({ sheet }: Reading, taken: Span[], at: number): Span {
  const free = { start: sheet.start, end: sheet.end };
  for (const { start, end } of taken) {
    if (start <= at) free.start = Math.max(free.start, end);
    else free.end = Math.min(free.end, start);
  }
  return free;
}

/** Grows an excerpt from a sentence by whole sentences, the likelier neighbour first. */
function grow(reading: Reading, index: number, free: Span): Excerpt | undefined {
  const { sentences, sheet } = reading;
  const anchor = sentences[index];
  if (!anchor || anchor.start < free.start || anchor.end > free.end) return undefined;
  let { start, end, odds } = anchor;
  let [left, right] = [index - 1, index + 1];
  const { phrase } = anchor;
  if (phrase) {
    for (let next = sentences[right]; next && end < phrase.end; next = sentences[++right]) {
      [end, odds] = [Math.min(next.end, free.end), odds + next.odds];
    }
    if (end - start > EXCERPT_LENGTH) start = phrase.start;
    if (end - start > EXCERPT_LENGTH) end = boundary(sheet.text, start + EXCERPT_LENGTH, start + 1);
  }
  for (;;) {
    const [before, after] = [sentences[left], sentences[right]];
    const previous = before && before.start >= free.start ? before : undefined;
    const next = after && after.end <= free.end ? after : undefined;
    const fitsBefore = previous && end - previous.start <= EXCERPT_LENGTH;
    const fitsAfter = next && next.end - start <= EXCERPT_LENGTH;
    if (fitsBefore && !(fitsAfter && density(next) >= density(previous))) {
      [start, odds, left] = [previous.start, odds + previous.odds, left - 1];
    } else if (fitsAfter) [end, odds, right] = [next.end, odds + next.odds, right + 1];
    else return { reading, anchor, start, end, odds, before: density(previous), after: density(next) };
  }
}

/** Fills an excerpt up with the words beside it, on the likelier side first. */
function pad(excerpt: Excerpt, free: Span) {
  const { text } = excerpt.reading.sheet;
  for (const forward of excerpt.after >= excerpt.before ? [true, false] : [false, true]) {
    const { start, end } = excerpt;
    if (EXCERPT_LENGTH - (end - start) < LEAST_PADDING) break;
    if (forward) excerpt.end = boundary(text, Math.min(free.end, start + EXCERPT_LENGTH), end);
    else excerpt.start = boundary(text, Math.max(free.start, end - EXCERPT_LENGTH), start);
  }
  Object.assign(excerpt, trim(text, excerpt));
}

const wording = ({ sheet }: Reading, { start, end }: Span) =>
  sheet.text.slice(start, end).replace(/\s{2,}|[^\S ]/g, ' ');

/** Tells whether an excerpt says what an earlier one said: all of it, or in another memory the sentence that matched. */
function repeatFinder() {
  const said: { memoryId: string; words: string }[] = [];
  return (excerpt: Excerpt) => {
    const { reading, anchor } = excerpt;
    const [memoryId, words, core] = [reading.sheet.memory.id, wording(reading, excerpt), wording(reading, anchor)];
    const echoes = (earlier: (typeof said)[number]) =>
      earlier.memoryId !== memoryId && core.length >= TELLING_LENGTH && earlier.words.includes(core);
    if (!reading.sheet.item && said.some((earlier) => earlier.words === words || echoes(earlier))) return true;
    if (!reading.sheet.item) said.push({ memoryId, words });
    return false;
  };
}

/** The excerpts most likely to hold the answer, best first. They do not overlap, and an item gives at most one. */
export function chooseExcerpts(
  readings: Reading[],
  isAnchor: (sentence: Sentence, reading: Reading) => boolean,
  limit: number,
) {
  const bestOf = (reading: Reading, taken: Span[]) => {
    let best: Excerpt | undefined;
    for (const [index, sentence] of reading.sentences.entries()) {
      if (!isAnchor(sentence, reading)) continue;
      const excerpt = grow(reading, index, room(reading, taken, sentence.start));
      if (excerpt && (!best || worth(excerpt) > worth(best))) best = excerpt;
    }
    return best;
  };
  const open = readings.map((reading) => ({ reading, taken: [] as Span[], best: bestOf(reading, []) }));
  const repeats = repeatFinder();
  const chosen: [Excerpt, taken: Span[]][] = [];
  while (chosen.length < limit && open.length) {
    const top = open.reduce((a, b) => (worth(b.best) > worth(a.best) ? b : a));
    const { reading, taken, best } = top;
    if (!best) break;
    taken.push(best);
    if (!repeats(best)) chosen.push([best, taken]);
    top.best = reading.sheet.item ? undefined : bestOf(reading, taken);
  }
  return chosen.map(([excerpt, taken]) => {
    pad(
      excerpt,
      room(
        excerpt.reading,
        taken.filter((other) => other !== excerpt),
        excerpt.start,
      ),
    );
    return excerpt;
  });
}

/** Of two excerpts of the same sentences, the one grown from the likelier sentence is worth more. */
const worth = (excerpt?: Excerpt) =>
  excerpt ? (excerpt.odds + excerpt.anchor.odds / 100) * (excerpt.anchor.phrase ? PHRASE_FACTOR : 1) : -1;
