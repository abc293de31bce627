import type { Span } from '../spans';

/** A text's letters and digits without case or accents, each with the place of the character that it came from. */
function lettersOf(text: string) {
  const places: (Span & { opensWord: boolean })[] = [];
  let letters = '';
  for (const { index: start, 0: character } of text.matchAll(/[\p{L}\p{N}]\p{M}*/gu)) {
    // Accents that are drawn apart, such as ˆ, count as modifier letters.
    const bare = character
      .normalize('NFKD')
      .toLowerCase()
      .replaceAll('ı', 'i')
      .replace(/[^\p{L}\p{N}]|\p{Lm}/gu, '');
    const opensWord = places.at(-1)?.end !== start;
    for (let at = 0; at < bare.length; at++)
      places.push({ start, end: start + character.length, opensWord: opensWord && !at });
    letters += bare;
  }
  return { text, letters, places };
}
type Letters = ReturnType<typeof lettersOf>;

const SEED = 4;
const UNPAIRED = -1;

/** Pairs each run of `stored` with its longest unclaimed twin in `shown`, so that dropped and moved blocks do no harm. */
function pair(stored: Letters, shown: Letters) {
  const toShown = new Int32Array(stored.letters.length).fill(UNPAIRED);
  const toStored = new Int32Array(shown.letters.length).fill(UNPAIRED);
  const [a, b] = [stored.letters, shown.letters];
  let expected = 0;
  for (let at = 0; at < a.length; ) {
    const seed = a.slice(at, at + SEED);
    let [best, length] = [0, 0];
    for (let from = b.indexOf(seed); from >= 0 && b.length - from >= length; from = b.indexOf(seed, from + 1)) {
      let run = 0;
      while (at + run < a.length && a[at + run] === b[from + run] && toStored[from + run] === UNPAIRED) run++;
      if (run > length || (run === length && best < expected)) [best, length] = [from, run];
    }
    // A run that stops inside a word has gone on by chance, into the start of another block.
    let whole = length;
    while (whole > 0 && stored.places[at + whole]?.opensWord === false) whole--;
    if (whole > 0 && length - whole < SEED) length = whole;
    for (let run = 0; run < length; run++) [toShown[at + run], toStored[best + run]] = [best + run, at + run];
    if (length) expected = best + length;
    at += length || 1;
  }
  return { toShown, toStored };
}

const PUNCTUATION = /[^\p{L}\p{N}]/u;

/** The runs of `to` that a span of `from` stands for, with the punctuation that the span has at its ends. */
function project(from: Letters, to: Letters, twins: Int32Array, span: Span) {
  const runs: { first: number; last: number; at: number; until: number }[] = [];
  for (const [index, { start, end }] of from.places.entries()) {
    const twin = twins[index] ?? UNPAIRED;
    if (end <= span.start || start >= span.end || twin === UNPAIRED) continue;
    const run = runs.at(-1);
    if (run?.last === twin - 1) Object.assign(run, { last: twin, until: end });
    else runs.push({ first: twin, last: twin, at: start, until: end });
  }
  const shared = (here: number, there: number) =>
    from.text[here] === to.text[there] && PUNCTUATION.test(from.text.charAt(here));
  return runs.map(({ first, last, at, until }) => {
    let [start, end] = [to.places[first]?.start ?? 0, to.places[last]?.end ?? 0];
    while (at > span.start && shared(--at, start - 1)) start--;
    while (until < span.end && shared(until++, end)) end++;
    return { start, end };
  });
}

/**
 * Relates a page's stored text to that of its text layer. The stored text was repaired: hyphens joined, accents
 * recomposed, headers dropped and footnotes moved. Its letters and digits are still those of the layer.
 */
export function align(storedText: string, shownText: string) {
  const [stored, shown] = [lettersOf(storedText), lettersOf(shownText)];
  const { toShown, toStored } = pair(stored, shown);
  return {
    /** The share of the stored text that the layer has. A scanned page has none of it. */
    coverage: toShown.length ? toShown.filter((twin) => twin !== UNPAIRED).length / toShown.length : 1,
    toShown: (span: Span) => project(stored, shown, toShown, span),
    toStored(span: Span): Span | undefined {
      const runs = project(shown, stored, toStored, span);
      if (!runs.length) return undefined;
      return { start: Math.min(...runs.map(({ start }) => start)), end: Math.max(...runs.map(({ end }) => end)) };
    },
  };
}
