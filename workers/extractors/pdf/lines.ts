import type { PDFPageProxy } from 'pdfjs-dist';
import type { TextItem } from 'pdfjs-dist/types/src/display/api.js';
import { oneLine } from '../clean.js';
import { overprint, recompose } from './accents.js';

/** A line of print. Places are in points, along and across the direction of its own text, with `y` downwards. */
export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** From 0 at the top of the page as it is shown, to 1 at its foot. */
  depth: number;
  /** In degrees, against the page as it is shown. */
  angle: number;
  /** It has gaps as wide as those between a table's cells. */
  cells?: boolean;
}

/** Bullets of the Symbol and Wingdings fonts, which have no Unicode of their own. */
const SYMBOL_BULLET = /^[\uf06c-\uf0fe](?=\s|$)/;

/** The page's lines in the order in which they were drawn, which follows columns better than any guess. */
export async function readLines(page: PDFPageProxy): Promise<Line[]> {
  const { items } = await page.getTextContent({ disableNormalization: true });
  const { transform, height } = page.getViewport({ scale: 1 });
  const lines: Line[] = [];
  let line: Line | undefined;
  let last: Line | undefined;
  let longest = 0;
  let [spaced, ended] = [false, false];
  for (const item of items as TextItem[]) {
    if (item.str.trim()) {
      const run = place(item, transform, height);
      if (line && last && continues(line, run, ended)) {
        if (!isEcho(last, run)) append(line, last, run, spaced);
      } else {
        line = { ...run };
        lines.push(line);
        longest = 0;
      }
      // A line has the size and the baseline of its words, not those of a raised mark or an initial.
      if (run.text.length > longest) [longest, line.size, line.y] = [run.text.length, run.size, run.y];
      [last, spaced, ended] = [run, false, false];
    } else spaced ||= item.str !== '';
    ended ||= item.hasEOL;
  }
  return lines.map(finished).filter(({ text }) => text);
}

/** Numbers are rounded, since a whole book's lines are held as JSON. */
function finished({ text, left, right, y, size, depth, angle, cells }: Line): Line {
  const tenths = (points: number) => Math.round(points * 10) / 10;
  return {
    text: oneLine(recompose(text)).replace(SYMBOL_BULLET, '•'),
    left: Math.round(left),
    right: Math.round(right),
    y: tenths(y),
    size: tenths(size),
    depth: Math.round(depth * 1000) / 1000,
    angle,
    cells,
  };
}

function place({ str, transform, width, height, dir }: TextItem, view: number[], pageHeight: number): Line {
  const [a, b, c, d, e, f] = transform as [number, number, number, number, number, number];
  const [va, vb, vc, vd, ve, vf] = view as [number, number, number, number, number, number];
  const [x, y] = [va * e + vc * f + ve, vb * e + vd * f + vf];
  const turn = Math.atan2(vb * a + vd * b, va * a + vc * b);
  const vertical = dir === 'ttb';
  const flow = vertical ? turn + Math.PI / 2 : turn;
  const left = x * Math.cos(flow) + y * Math.sin(flow);
  return {
    text: str,
    left,
    right: left + Math.abs(vertical ? height : width),
    y: y * Math.cos(flow) - x * Math.sin(flow),
    size: Math.hypot(c, d),
    depth: y / pageHeight,
    angle: (Math.round((turn * 180) / Math.PI) + 360) % 360,
  };
}

function continues(line: Line, run: Line, ended: boolean) {
  if (line.angle !== run.angle) return false;
  const size = Math.max(line.size, run.size);
  const dropCap = /^\p{Lu}$/u.test(line.text) && line.size > 1.8 * run.size;
  if (dropCap) return Math.abs(run.left - line.right) < run.size && Math.abs(run.y - line.y) < size;
  const shift = Math.abs(run.y - line.y);
  const goesBack = run.left < line.right - 2 * size;
  return goesBack ? !ended && shift < 0.3 * Math.min(line.size, run.size) : shift < 0.6 * size;
}

/** Bold and shadows are faked by drawing the same text again, a hair aside. */
const isEcho = (last: Line, run: Line) =>
  last.text === run.text && Math.abs(last.left - run.left) < Math.min(0.12 * run.size, (run.right - run.left) / 3);

function append(line: Line, last: Line, run: Line, spaced: boolean) {
  const gap = (run.left - line.right) / Math.max(line.size, run.size);
  if (gap < -0.15 && gap > -1 && !spaced) line.text = overprint(line.text, run.text);
  else {
    const apart = (spaced && gap > 0.05) || gap > 0.22 || (gap < -1 && (spaced || run.right < last.left));
    line.text += apart ? ` ${run.text}` : run.text;
  }
  if (gap > 2 && line.text.length - run.text.length > 6) line.cells = true;
  line.right = Math.max(line.right, run.right);
}
