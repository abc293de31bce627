import type { Span } from './spans';

type Paragraph = Span & { seconds?: number; cells?: Span[] };

const SPOKEN_LENGTH = 240;

/** A transcript is one line of cues. It breaks after a sentence, or failing that once it has grown long. */
function spoken(text: string, cues: [number, number][]) {
  const found: Paragraph[] = [];
  for (const [start, seconds] of cues) {
    const last = found.at(-1);
    const wanted = /[.!?…。！？]\s*$/.test(text.slice(Math.max(0, start - 2), start))
      ? SPOKEN_LENGTH
      : 2 * SPOKEN_LENGTH;
    if (last && start - last.start < wanted) continue;
    if (last) last.end = start;
    found.push({ start, end: text.length, seconds });
  }
  return found;
}

const spansOf = (text: string, pattern: RegExp, offset = 0): Span[] =>
  Array.from(text.matchAll(pattern), ({ index, 0: run }) => ({
    start: offset + index,
    end: offset + index + run.length,
  }));

export function paragraphsOf({ text, cues }: { text: string; cues: [number, number][] | null }): Paragraph[] {
  if (cues?.length) return spoken(text, cues);
  return spansOf(text, /[^\n]+/g).map((span) => {
    const line = text.slice(span.start, span.end);
    // Tabs part the cells of a table's row, unless they only indent.
    return /[^\t]\t/.test(line) ? { ...span, cells: spansOf(line, /(?<=^|\t)[^\t]*/g, span.start) } : span;
  });
}

export function timestamp(seconds: number) {
  const hours = Math.floor(seconds / 3600);
  const rest = new Date(seconds * 1000).toISOString().slice(14, 19);
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, '');
}
