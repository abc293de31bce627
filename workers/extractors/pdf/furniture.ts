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
  /** Any one of these, found on other pages too, shows that the line runs through them. */
  keys: string[];
  numbers: number[];
}

/** Each page without its running headers, footers and stamps, and the number that is printed on it. */
export function removeFurniture(pages: Line[][]): { lines: Line[]; printed?: number }[] {
  const largest = 1.25 * usualSize(pages.flat());
  const edges = pages.flatMap((lines, page) =>
    edgeLines(lines)
      .filter((line) => line.size <= largest || /^\d+$/.test(line.text))
      .map((line) => describe(line, page)),
  );
  const least = pages.length === 2 ? 2 : 3;
  const seen = pagesWith(edges, ({ keys }) => keys);
  const repeats = ({ keys }: Edge) => keys.some((key) => seen(key) >= least);
  // A header that names a short chapter does not repeat, but it stands where the others do.
  const onRow = pagesWith(edges, ({ line }) => [row(line)]);
  const repeatedOnRow = pagesWith(edges.filter(repeats), ({ line }) => [row(line)]);
  const inBand = ({ line }: Edge) =>
    repeatedOnRow(row(line)) >= Math.max(least, pages.length / 4, 0.7 * onRow(row(line)));
  const running = edges.filter((edge) => repeats(edge) || inBand(edge));
  const dropped = new Set([...running.map(({ line }) => line), ...stamps(pages)]);
  const printed = printedNumbers(running, least);
  return pages.map((lines, page) => ({ lines: lines.filter((line) => !dropped.has(line)), printed: printed[page] }));
}

/** The size in which most of the text is set. */
export function usualSize(lines: Line[]): number {
  const weights = new Map<number, number>();
  for (const { size, text } of lines) weights.set(Math.round(size), (weights.get(Math.round(size)) ?? 0) + text.length);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

const row = ({ depth }: Line) => String(Math.round(depth * 250));

/** The outermost rows at the top and at the foot, as far as the last gap that parts them from the body. */
function edgeLines(lines: Line[]): Line[] {
  const upright = lines.filter(({ angle }) => !angle).sort((a, b) => a.y - b.y);
  const outer = (inwards: Line[]) => {
    const count = inwards.slice(0, 8).findLastIndex((line, i) => {
      const next = inwards[i + 1];
      if (line.depth > MARGIN && line.depth < 1 - MARGIN) return false;
      // A page that is nothing but a line of its own has no furniture.
      return next ? Math.abs(next.y - line.y) > 1.7 * line.size : /^\w{1,5}$/.test(line.text);
    });
    return inwards.slice(0, count + 1);
  };
  const [top, foot] = [upright.filter(({ depth }) => depth < 0.5), upright.filter(({ depth }) => depth >= 0.5)];
  return [
    ...outer(upright).filter((l) => top.includes(l)),
    ...outer(upright.reverse()).filter((l) => foot.includes(l)),
  ];
}

function describe(line: Line, page: number): Edge {
  const keys = [ROMAN.test(line.text) ? 'roman' : line.text];
  const numbers = [];
  for (const pattern of PAGE_NUMBER) {
    const number = Number(line.text.match(pattern)?.[1]);
    if (!number) continue;
    numbers.push(number);
    // A page number keeps its distance from the page's place.
    keys.push(`${number - page} ${line.text.replace(pattern, '')}`);
  }
  return { line, page, numbers, keys: keys.map((key) => `${row(line)} ${key}`) };
}

/** Counts the pages on which each key occurs. */
function pagesWith<Item extends { page: number }>(items: Item[], keysOf: (item: Item) => string[]) {
  const pages = new Map<string, Set<number>>();
  for (const item of items)
    for (const key of keysOf(item)) pages.set(key, (pages.get(key) ?? new Set()).add(item.page));
  return (key: string) => pages.get(key)?.size ?? 0;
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
  const distances = ({ numbers, page }: Edge) => numbers.map((number) => number - page);
  const seen = pagesWith(running, (edge) => distances(edge).map(String));
  const printed: number[] = [];
  let previous: { page: number; distance: number } | undefined;
  for (const edge of running) {
    const distance = distances(edge).find((each) => seen(String(each)) >= least);
    if (distance === undefined) continue;
    const from = previous?.distance === distance ? previous.page : edge.page;
    for (let page = from; page <= edge.page; page++) printed[page] = page + distance;
    previous = { page: edge.page, distance };
  }
  return printed;
}
