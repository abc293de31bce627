import { type Span, splitsWord } from './tokens.js';

/** Longer runs are cut, so that an excerpt has room for more than one. */
const LONGEST = 420;
const PIECE = 240;

const ENDING = /[.!?…]["'”’)\]]{0,3}(?:\[\w{1,3}\]){0,4}\s+|[。！？][」』）]?\s*|\n\s*/g;
const ABBREVIATION =
  /(?:^|[^\p{L}\p{N}])(?:\p{L}|arts?|inc|cap|figs?|eq|pp|pág|vol|no|dra?|sra?|mrs?|ms|st|profa?|jr|vs|al|ex|cf|ca)$/iu;

function endsSentence(text: string, at: number, ending: string) {
  const continued = /^\p{Ll}/u.test(text[at + ending.length] ?? '');
  if (ending[0] === '\n') return !continued || ending.includes('\n', 1);
  if (ending.includes('\n')) return true;
  const before = text.slice(Math.max(0, at - 6), at);
  // Some texts have no capitals at all. A word this long is seldom an abbreviation.
  return continued ? /\p{Ll}{6}/u.test(before) : !(ending[0] === '.' && ABBREVIATION.test(before));
}

/** Where to cut an overlong run: at a cue if it is speech, else after a clause, else between words. */
function cut(text: string, start: number, cues: readonly number[]) {
  const [earliest, latest] = [start + PIECE / 2, start + PIECE];
  const cue = cues.findLast((offset) => offset <= latest) ?? 0;
  if (cue >= earliest) return cue;
  const stretch = text.slice(earliest, latest);
  for (const pause of ['; ', ': ', ', ', '、', '，', ' ']) {
    const at = stretch.lastIndexOf(pause);
    if (at >= 0) return earliest + at + pause.length;
  }
  return boundary(text, latest, earliest);
}

/** The nearest place from `at` towards `limit` that splits no word; failing that, one that splits no character. */
export function boundary(text: string, at: number, limit: number) {
  const step = Math.sign(limit - at);
  for (let place = at; place !== limit + step; place += step) if (!splitsWord(text, place)) return place;
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + step : at;
}

export function trim(text: string, { start, end }: Span): Span {
  const slice = text.slice(start, end);
  const kept = slice.trimStart();
  const first = start + slice.length - kept.length;
  return { start: first, end: first + kept.trimEnd().length };
}

/** The sentences of a stretch of text, without the space between them. `cues` are the offsets where captions start. */
export function sentences(text: string, from = 0, to = text.length, cues: readonly number[] = []): Span[] {
  const found: Span[] = [];
  let start = from;
  function close(end: number) {
    while (start < end) {
      const stop = end - start > LONGEST ? cut(text, start, cues) : end;
      const span = trim(text, { start, end: stop });
      if (span.end > span.start) found.push(span);
      start = stop;
    }
  }
  for (const { 0: ending, index } of text.slice(from, to).matchAll(ENDING)) {
    if (endsSentence(text, from + index, ending)) close(from + index + ending.length);
  }
  close(to);
  return found;
}
