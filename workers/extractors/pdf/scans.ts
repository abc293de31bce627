import type { PDFPageProxy } from 'pdfjs-dist';
import { pdfjs } from './document.js';
import { isStamp } from './furniture.js';
import type { Line } from './lines.js';

/** A page with more text than this has a text layer, whatever else is on it. */
const LONGEST_STAMPS = 900;
const LONGEST_WATERMARK = 40;
/** Letters that were turned into outlines, as some printers and course sellers do, take this many path numbers. */
const OUTLINE_NUMBERS = 30_000;
const MARGIN = 0.1;

const length = (lines: Line[]) => lines.reduce((sum, { text }) => sum + text.length, 0);

/** What a page shows besides its text. */
export interface Artwork {
  /** The share of the page that pictures cover. */
  pictured: number;
  outlined: boolean;
  landscape: boolean;
}

/** A font with no table to Unicode gives private or replacement characters, which nobody can search for. */
function isGarbled(lines: Line[]) {
  const unreadable = lines.reduce((sum, { text }) => sum + (text.match(/[\p{Co}\ufffd]/gu)?.length ?? 0), 0);
  return unreadable > 20 && unreadable > length(lines) / 2;
}

/** The lines that are the page's own: no stamp, watermark or small print in a margin. */
const ownLines = (lines: Line[]) =>
  lines.filter(
    ({ text, angle, depth, size }) =>
      !angle && !isStamp(text) && (size >= 16 || (depth > MARGIN && depth < 1 - MARGIN)),
  );

/** Undefined for a page that plainly has a text layer: looking costs as much as reading it again. */
export async function readArtwork(page: PDFPageProxy, lines: Line[]): Promise<Artwork | undefined> {
  if (length(lines) > LONGEST_STAMPS || length(ownLines(lines)) > LONGEST_STAMPS / 4) return undefined;
  const { OPS, AnnotationMode } = pdfjs;
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const { width, height } = page.getViewport({ scale: 1 / page.userUnit });
  const areaOf = (m: number[] | null) => (m ? Math.abs((m[0] ?? 0) * (m[3] ?? 0) - (m[1] ?? 0) * (m[2] ?? 0)) : 1);
  const saved: number[] = [];
  let [unitArea, covered, pathNumbers] = [1, 0, 0];
  for (const [i, operation] of fnArray.entries()) {
    const args = argsArray[i];
    if (operation === OPS.save || operation === OPS.paintFormXObjectBegin) saved.push(unitArea);
    if (operation === OPS.restore || operation === OPS.paintFormXObjectEnd) unitArea = saved.pop() ?? 1;
    if (operation === OPS.paintFormXObjectBegin) unitArea *= areaOf(args[0]);
    if (operation === OPS.constructPath) pathNumbers += args[1]?.[0]?.length ?? 0;
    if (operation !== OPS.transform) continue;
    // Pictures are left out of the list, undecoded. What shows one is the unit square being stretched to hold it.
    unitArea *= areaOf(args);
    if (areaOf(args) > 1000 && unitArea > 1000) covered += unitArea;
  }
  return { pictured: covered / (width * height), outlined: pathNumbers > OUTLINE_NUMBERS, landscape: width > height };
}

/** `lines` are without the running headers. A slide's few words over a photograph are its text, and are kept. */
export function needsOcr(lines: Line[], artwork?: Artwork): boolean {
  if (isGarbled(lines)) return true;
  if (!artwork) return false;
  const own = length(ownLines(lines));
  if (!own) return artwork.pictured > 0.2 || artwork.outlined || (!lines.length && artwork.pictured > 0.02);
  return own < LONGEST_WATERMARK && !artwork.landscape && artwork.pictured > 0.5;
}

/** A typeset book that opens with a picture on part of a page shows its cover there, not a scan. */
export const isCover = (pages: { lines: Line[]; artwork?: Artwork }[]) =>
  (pages[0]?.artwork?.pictured ?? 1) < 0.5 &&
  pages.filter(({ artwork }) => !artwork).length > Math.max(10, pages.length / 2);
