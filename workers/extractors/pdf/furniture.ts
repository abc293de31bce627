import type { Line } from './lines.js';

/** Headers and footers lie within this share of the page from its top or foot. */
const MARGIN = 0.16;
const PAGE_NUMBER = [
  /(?:^|\s)(?:p[áa]g(?:ina|e|\.)?|p\.|fls?\.|slide) ?(\d{1,5})(?: ?(?:\/|of|de) ?\d+)?$/i,
  /(?:^|\s)(\d{1,5}) ?(?:\/|of|de) ?\d+$/,
  /^[-–—[(] ?(\d{1,5}) ?[-–—\])]$/,
  /(?:^|\s)(\d{1,5})$/,
  /^(\d{1,5})\s/,
];
const ROMAN = /^(?=[ivxl])(xl|l?x{0,3})(ix|iv|v?i{0,3})$/i;
const STAMP =
  /\b\d{3}\.?\d{3}\.?\d{3}-?\d{2}\b|\bCPF\b|licen[cs](ed|iado) (to|para)|assinad[oa] (digital|eletronica)mente|(digitally|electronically) signed|(digitalizad[oa]|scanned) (com|by|with) |downloaded (from|by) /i;

/** A buyer's name and tax number, a signature notice, or the mark of a scanning app. */
export const isStamp = (text: string) => STAMP.test(text);

interface Edge {
  line: Line;
  page: number;
  /** Each way to read a page number in the line: its distance from the page's place, and the words around it. */
  numberings: { distance: number; key: string }[];
}

/** Each page without its running headers, footers and stamps, and the number that is printed on it. */
export function removeFurniture(pages: Line[][]): { lines: Line[]; printed?: number }[] {
  const least = pages.length === 2 ? 2 : 3;
  const running = runningEdges(pages, least);
  const dropped = new Set([...running.map(({ line }) => line), ...stamps(pages)]);
  const printed = printedNumbers(running, least);
  return pages.map((lines, page) => ({ lines: lines.filter((line) => !dropped.has(line)), printed: printed[page] }));
}

function runningEdges(pages: Line[][], least: number): Edge[] {
  const largest = 1.25 * usualSize(pages.flat());
  const edges = pages.flatMap((lines, page) =>
    edgeLines(lines)
      .filter((line) => line.size <= largest || /^\d+$/.test(line.text))
      .map((line) => ({ line, page, numberings: numberings(line, page) })),
  );
  const numbered = pagesWith(edges, (edge) => edge.numberings.map(({ key }) => key));
  const isNumbered = (edge: Edge) => edge.numberings.some(({ key }) => numbered(key) >= least);
  const wording = ({ line }: Edge) => `${row(line)} ${ROMAN.test(line.text) ? 'i' : line.text}`;
  const worded = pagesWith(edges, (edge) => [wording(edge)]);
  const repeated = new Set(edges.filter((edge) => isNumbered(edge) || worded(wording(edge)) >= least));

  // "Note" may open several pages, but on a row that the body uses. A header's row holds little else.
  const margins = pages.flatMap((lines, page) => lines.filter(inMargin).map((line) => ({ line, page })));
  const nearRows = ({ line }: { line: Line }) => [-2, -1, 0, 1, 2].map((step) => row(line) + step);
  const [used, usedByRepeats] = [pagesWith(margins, nearRows), pagesWith([...repeated], nearRows)];
  return edges.filter((edge) => {
    const repeats = usedByRepeats(row(edge.line));
    const isHeaderRow = repeats >= 0.7 * used(row(edge.line));
    // A header that names a short chapter does not repeat, but it stands where the others do.
    return isNumbered(edge) || (isHeaderRow && (repeated.has(edge) || repeats >= Math.max(least, pages.length / 4)));
  });
}

/** The size in which most of the text is set. */
export function usualSize(lines: Line[]): number {
  const weights = new Map<number, number>();
  for (const { size, text } of lines) weights.set(Math.round(size), (weights.get(Math.round(size)) ?? 0) + text.length);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

const row = ({ depth }: Line) => Math.round(depth * 250);
const inMargin = ({ depth }: Line) => depth <= MARGIN || depth >= 1 - MARGIN;

/** The outermost rows at the top and at the foot, as far as the last gap that parts them from the body. */
function edgeLines(lines: Line[]): Line[] {
  const upright = lines.filter(({ angle }) => !angle).sort((a, b) => a.y - b.y);
  const outer = (inwards: Line[]) => {
    const count = inwards.slice(0, 8).findLastIndex((line, i) => {
      const next = inwards[i + 1];
      if (!inMargin(line)) return false;
      // A page that is nothing but a line of its own has no furniture.
      return next ? Math.abs(next.y - line.y) > 1.7 * line.size : /^\w{1,5}$/.test(line.text);
    });
    return inwards.slice(0, count + 1);
  };
  return [...outer(upright).filter(isHigh), ...outer(upright.toReversed()).filter((line) => !isHigh(line))];
}

const isHigh = ({ depth }: Line) => depth < 0.5;

const numberings = (line: Line, page: number) =>
  PAGE_NUMBER.flatMap((pattern) => {
    const number = Number(line.text.match(pattern)?.[1]);
    const key = `${isHigh(line)} ${number - page} ${line.text.replace(pattern, '')}`;
    return number ? [{ distance: number - page, key }] : [];
  });

/** Counts the pages on which each key occurs. */
function pagesWith<Item extends { page: number }, Key>(items: Item[], keysOf: (item: Item) => Key[]) {
  const pages = new Map<Key, Set<number>>();
  for (const item of items) {
    for (const key of keysOf(item)) pages.set(key, (pages.get(key) ?? new Set()).add(item.page));
  }
  return (key: Key) => pages.get(key)?.size ?? 0;
}

/** Stamps and watermarks may be anywhere, and are on most pages. */
function stamps(pages: Line[][]): Line[] {
  const suspect = ({ text, angle }: Line) => angle !== 0 || isStamp(text) || /\S@\S/.test(text);
  const suspects = pages.flatMap((lines, page) => lines.filter(suspect).map((line) => ({ line, page })));
  const seen = pagesWith(suspects, ({ line }) => [line.text]);
  return suspects.map(({ line }) => line).filter(({ text }) => seen(text) >= Math.max(2, 0.6 * pages.length));
}

/** A page that shows no number, such as a chapter's first, takes it from the numbering on both sides. */
function printedNumbers(running: Edge[], least: number): number[] {
  const distances = (edge: Edge) => edge.numberings.map(({ distance }) => distance);
  const seen = pagesWith(running, distances);
  const printed: number[] = [];
  let previous: { page: number; distance: number } | undefined;
  for (const edge of running) {
    const distance = distances(edge).find((each) => seen(each) >= least);
    if (distance === undefined) continue;
    const from = previous?.distance === distance ? previous.page : edge.page;
    for (let page = from; page <= edge.page; page++) printed[page] = page + distance;
    previous = { page: edge.page, distance };
  }
  return printed;
}
