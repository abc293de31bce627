/** A run of a page's stored text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** Cuts `whole` wherever a mark starts or ends. Each piece comes with the marks that cover it. */
export function pieces<Mark extends Span>(whole: Span, marks: Mark[]) {
  const inside = marks.flatMap(({ start, end }) => [start, end]).filter((at) => at > whole.start && at < whole.end);
  const cuts = [...new Set([whole.start, ...inside])].sort((a, b) => a - b);
  return cuts.map((start, index) => {
    const end = cuts[index + 1] ?? whole.end;
    return { start, end, marks: marks.filter((mark) => mark.start <= start && mark.end >= end) };
  });
}

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Nobody means to select half a word, or the space after one. */
export function wholeWords(text: string, { start, end }: Span): Span | undefined {
  const run = text.slice(start, end);
  const words = WORDS.segment(text);
  const [first, last] = [end - run.trimStart().length, start + run.trimEnd().length - 1].map((at) =>
    words.containing(at),
  );
  return run.trim() && first && last ? { start: first.index, end: last.index + last.segment.length } : undefined;
}
