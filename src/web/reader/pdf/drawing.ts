import { type PDFPageProxy, TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Span } from '../spans';

/** Phones refuse a larger canvas. */
const MOST_PIXELS = 16_000_000;

/** Draws off screen, so that the last picture stays up during a zoom. */
export function drawPage(page: PDFPageProxy, width: number) {
  const natural = page.getViewport({ scale: 1 });
  const sharp = (width * devicePixelRatio) / natural.width;
  const viewport = page.getViewport({
    scale: Math.min(sharp, Math.sqrt(MOST_PIXELS / natural.width / natural.height)),
  });
  const canvas = Object.assign(document.createElement('canvas'), { width: viewport.width, height: viewport.height });
  return { canvas, task: page.render({ canvas, viewport }) };
}

export interface Layer {
  text: string;
  runs: (Span & { node: Node })[];
}

/** Lays the page's invisible, selectable text in `container`. It follows the page's size through CSS. */
export function layText(page: PDFPageProxy, container: HTMLElement) {
  const textContentSource = page.streamTextContent({ disableNormalization: true });
  const task = new TextLayer({ textContentSource, container, viewport: page.getViewport({ scale: 2 }) });
  const laid = task.render().then(() => {
    const layer: Layer = { text: '', runs: [] };
    for (const element of task.textDivs) {
      if (!element.firstChild) continue;
      const start = layer.text.length;
      element.dataset.start = String(start);
      layer.text += element.textContent;
      layer.runs.push({ start, end: layer.text.length, node: element.firstChild });
    }
    return layer;
  });
  return { task, laid };
}

/** The boxes that a span of the layer covers, in percentages of `sheet`, so that they hold at any zoom. */
export function boxesOf({ runs }: Layer, span: Span, sheet: DOMRect) {
  const percent = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return runs
    .filter(({ start, end }) => start < span.end && end > span.start)
    .map(({ start, end, node }) => {
      const range = new Range();
      range.setStart(node, Math.max(span.start, start) - start);
      range.setEnd(node, Math.min(span.end, end) - start);
      const { left, top, width, height } = range.getBoundingClientRect();
      return {
        left: percent(left - sheet.left, sheet.width),
        top: percent(top - sheet.top, sheet.height),
        width: percent(width, sheet.width),
        height: percent(height, sheet.height),
      };
    });
}

/**
 * Dragging over the blank between two lines would select to the end of the page. A backdrop that cannot be selected,
 * kept next to the run that the pointer last touched, makes the blank count as that run.
 */
export function steadySelection(container: HTMLElement, signal: AbortSignal) {
  const backdrop = document.createElement('div');
  function follow() {
    const { anchorNode, focusNode, focusOffset } = getSelection() ?? {};
    const run = focusNode?.parentElement;
    if (!anchorNode || !(focusNode instanceof Text) || run?.parentElement !== container) return;
    const backwards = anchorNode.compareDocumentPosition(focusNode) & Node.DOCUMENT_POSITION_PRECEDING;
    if (backwards || focusOffset === 0) run.before(backdrop);
    else run.after(backdrop);
  }
  document.addEventListener('selectionchange', follow, { signal });
  document.addEventListener('pointerup', () => backdrop.remove(), { signal });
}
