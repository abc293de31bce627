import { createCanvas } from '@napi-rs/canvas';
import { pdfjs, type Reading, withPdf } from './document.js';
import { isStamp } from './furniture.js';
import { readLines } from './lines.js';

/** A page as a picture for OCR, and the stamps that are typed over it. */
export const renderPage = (reading: Reading, number: number, longSide: number) =>
  withPdf(reading, async (pdf) => {
    const page = await pdf.getPage(number).catch(() => undefined);
    if (!page) return { picture: createCanvas(1, 1), stamps: [] };
    const lines = await readLines(page).catch(() => []);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: longSide / Math.max(width, height) });
    const picture = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
    const canvas = picture as unknown as HTMLCanvasElement;
    // What was drawn before a fault may still be legible.
    await page.render({ canvas, viewport, annotationMode: pdfjs.AnnotationMode.DISABLE }).promise.catch(() => {});
    page.cleanup();
    return { picture, stamps: lines.map(({ text }) => text).filter(isStamp) };
  });
