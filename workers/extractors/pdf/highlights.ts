import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { fold } from '../../../src/platform/fold.js';
import { clean } from '../clean.js';
import type { Annotation } from '../extraction.js';

/** pdf.js's numbers for a note, a text box, a highlight, an underline and a squiggle. */
const MARKING = new Set([1, 3, 9, 10, 11]);
/** Shapes, strike-outs, carets and ink say something only through their comment. */
const COMMENTED = new Set([4, 5, 6, 7, 8, 12, 14, 15]);

export interface Mark {
  quote: string;
  comment: string;
  /** From 0 at the top of the page to 1 at its foot. */
  depth: number;
}

/** Reading every page's annotations would parse every link in a book, which takes half as long as its text. */
export async function markedPages(pdf: PDFDocumentProxy): Promise<number[]> {
  const found = await pdf.getAnnotationsByType(new Set([...MARKING, ...COMMENTED]), new Set()).catch(() => null);
  return [...new Set(((found ?? []) as { pageIndex: number }[]).map(({ pageIndex }) => pageIndex + 1))];
}

export async function readMarks(page: PDFPageProxy): Promise<Mark[]> {
  const view = page.getViewport({ scale: 1 });
  return (await page.getAnnotations())
    .filter(({ annotationType }) => MARKING.has(annotationType) || COMMENTED.has(annotationType))
    .map(({ annotationType, overlaidText, contentsObj, rect }) => ({
      quote: MARKING.has(annotationType) ? (overlaidText ?? '') : '',
      comment: clean(contentsObj?.str ?? '').trim(),
      depth: view.convertToViewportPoint(rect[0], rect[3])[1] / view.height,
    }));
}

/** The marks of a page as annotations on its finished text, which differs from theirs in all but the letters. */
export function placeMarks(marks: Mark[], text: string, page: number): Annotation[] {
  if (!marks.length) return [];
  const { letters, offsets } = skeleton(text);
  return marks.flatMap(({ quote, comment, depth }) => {
    const wanted = skeleton(quote).letters;
    const at = wanted ? nearest(letters, wanted, depth * letters.length) : undefined;
    // Some readers copy the highlighted words into the comment.
    const said = at !== undefined && skeleton(comment).letters === wanted ? '' : comment;
    if (at === undefined) return said ? [{ page, text: said }] : [];
    const end = (offsets[at + wanted.length - 1] ?? 0) + 1;
    const closing = /[^\p{L}\p{N}\s]*$/u.exec(quote.trim().slice(-4))?.[0] ?? '';
    const span = { start: offsets[at] ?? 0, end: text.startsWith(closing, end) ? end + closing.length : end };
    return [{ page, span, text: said }];
  });
}

function skeleton(text: string) {
  let letters = '';
  const offsets: number[] = [];
  for (const { 0: character, index } of text.matchAll(/[\p{Lu}\p{Ll}\p{Lo}\p{N}]/gu)) {
    letters += character === 'ı' ? 'i' : fold(character);
    while (offsets.length < letters.length)
      offsets.push(index + (offsets.length < letters.length - 1 ? 0 : character.length - 1));
  }
  return { letters, offsets };
}

function nearest(text: string, wanted: string, near: number) {
  const places = [text.lastIndexOf(wanted, near), text.indexOf(wanted, near)].filter((at) => at >= 0);
  return places.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0];
}
