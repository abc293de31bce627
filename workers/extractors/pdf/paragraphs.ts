import { joinsUnspaced } from '../line-joiner.js';
import { usualSize } from './furniture.js';
import type { Line } from './lines.js';

const FINISHED = /[.!?:。！？]["'”’»)\]]?\d{0,2}$/;
const LIST_ITEM =
  /^(?:[•◦▪■●○‣∙·*–—-] |[•◦▪■●○‣]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\) |\d{1,2}(?:\.\d+)*\. |[IVXL]+ [-–] |§|Art\. \d|\[\d+\] )/;
const CONTENTS_ENTRY = /\. ?\. ?\. ?\w+$/;

const sameSize = (a: number, b: number) => Math.abs(a - b) < 0.07 * Math.max(a, b);
const startsSmall = ({ text }: Line) => /^\p{Ll}/u.test(text);
const isBroken = ({ text }: Line) => /\p{L}[-‐]$/u.test(text.slice(-2));

/** Groups a page's lines into paragraphs. A footnote or a figure that cuts into a sentence comes after it. */
export function paragraphs(lines: Line[]): Line[][] {
  const bodySize = usualSize(lines);
  const pitch = usualPitch(lines);
  const found: Line[][] = [];
  /** The last paragraph of body text that ran to the margin and stopped in mid-sentence. */
  let open: Line[] | undefined;
  let current: Line[] | undefined;
  for (const [i, line] of lines.entries()) {
    const above = lines[i - 1];
    if (!current || !above || !wraps(above, line, pitch, [lines[i - 2], lines[i + 1]])) {
      const end = open?.at(-1);
      if (open && end && resumes(end, line)) current = open;
      else {
        current = [];
        found.push(current);
      }
    }
    current.push(line);
    const isProse = Math.abs(line.size - bodySize) < 0.6 && !line.cells && (current.length > 1 || isBroken(line));
    if (isProse) open = FINISHED.test(line.text) ? undefined : current;
  }
  return found;
}

/** The usual step from a line to the next, in font sizes. */
function usualPitch(lines: Line[]) {
  const steps = lines.map((line, i) => ((lines[i + 1]?.y ?? 0) - line.y) / line.size).filter((s) => s > 0.8 && s < 2.6);
  return steps.sort((a, b) => a - b)[Math.floor(steps.length / 3)] ?? 1.2;
}

function wraps(above: Line, line: Line, pitch: number, neighbours: (Line | undefined)[]) {
  const step = (line.y - above.y) / line.size;
  const beneath = step > 0.5 && line.left < above.right && line.right > above.left && line.angle === above.angle;
  if (!beneath || step > 2.6) return false;
  if (isBroken(above) && /^-?\p{Ll}/u.test(line.text)) return true;
  if (!sameSize(above.size, line.size) || step > pitch * 1.25 || LIST_ITEM.test(line.text)) return false;
  if (CONTENTS_ENTRY.test(above.text.slice(-16)) || (line.cells && !startsSmall(line))) return false;
  const finished = FINISHED.test(above.text);
  if (finished && line.left > above.left + 0.7 * line.size && !LIST_ITEM.test(above.text)) return false;
  // A line was wrapped if the next word would not have fitted on it.
  const column = neighbours.filter((other) => other && Math.abs(other.left - line.left) < 4 * line.size);
  const margin = Math.max(line.right, ...column.map((other) => other?.right ?? 0));
  const firstWord = /^[^\s\u3000-\u9fff]*/.exec(line.text)?.[0].length ?? 0;
  const needed = ((firstWord + 3) * (line.right - line.left)) / line.text.length;
  if (above.right + needed > margin && above.right - above.left > 10 * line.size) return true;
  if (finished) return false;
  if (above.right - above.left > 20 * line.size && joinsUnspaced(above.text, line.text)) return true;
  return startsSmall(line) && /^[\p{L}\s,]+$/u.test(above.text.slice(-6) + line.text.slice(0, 3));
}

/** Whether `line`, at the head of the next column, goes on from `end`. */
const resumes = (end: Line, line: Line) =>
  line.y < end.y &&
  line.left > end.right - line.size &&
  sameSize(end.size, line.size) &&
  !line.cells &&
  (startsSmall(line) || isBroken(end)) &&
  (line.right - line.left > 0.7 * (end.right - end.left) || FINISHED.test(line.text));
