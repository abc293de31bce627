import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { type CSSProperties, memo, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { t } from '../messages';
import { PageText } from '../PageText';
import reader from '../reader.module.css';
import { markAttributes, useMarks, useReading, useStoredPage } from '../reading';
import { selectable } from '../selection';
import { align } from './align';
import { boxesOf, drawPage, type Layer, layText, steadySelection } from './drawing';
import css from './pdf.module.css';

/** Pages that only fly past during a scroll are never fetched or drawn. */
const LINGER_MS = 60;
const NO_LAYER: Layer = { text: '', runs: [] };

interface Props {
  pdf: PDFDocumentProxy;
  number: number;
  width: number;
  /** Height over width, until the page's own is known. */
  usualRatio: number;
}

function useDrawnPage({ pdf, number, width }: Props) {
  const picture = useRef<HTMLDivElement>(null);
  const text = useRef<HTMLDivElement>(null);
  const [page, setPage] = useState<PDFPageProxy>();
  const [layer, setLayer] = useState<Layer>();
  useEffect(() => {
    // A page that cannot be read shows its stored text, as a scan does.
    const timer = setTimeout(() => pdf.getPage(number).then(setPage, () => setLayer(NO_LAYER)), LINGER_MS);
    return () => clearTimeout(timer);
  }, [pdf, number]);
  useEffect(() => {
    if (!page) return;
    const { canvas, task } = drawPage(page, width);
    const show = () => picture.current?.replaceChildren(canvas);
    task.promise.then(show, (error) => error.name !== 'RenderingCancelledException' && show());
    return () => task.cancel();
  }, [page, width]);
  useEffect(() => {
    const container = text.current;
    if (!page || !container) return;
    const { task, laid } = layText(page, container);
    const shown = new AbortController();
    steadySelection(container, shown.signal);
    laid.then(setLayer, (error) => error.name !== 'AbortException' && setLayer(NO_LAYER));
    return () => {
      shown.abort();
      task.cancel();
      container.replaceChildren();
      page.cleanup();
    };
  }, [page]);
  return { picture, text, layer, viewport: page?.getViewport({ scale: 1 }) };
}

export const PdfPage = memo(function PdfPage(props: Props) {
  const { number, width, usualRatio } = props;
  const { picture, text, layer, viewport } = useDrawnPage(props);
  const stored = useStoredPage(useReading().edition, number);
  const marks = useMarks(number);
  const alignment = useMemo(() => stored && layer && align(stored.text, layer.text), [stored, layer]);
  const scanned = alignment && alignment.coverage < 0.5;
  const [boxes, setBoxes] = useState<{ style: CSSProperties }[]>([]);

  useLayoutEffect(() => {
    if (!alignment || !layer || !stored || !text.current || !picture.current || scanned) return;
    const sheet = picture.current.getBoundingClientRect();
    setBoxes(
      marks.flatMap((mark) =>
        alignment
          .toShown(mark)
          .flatMap((span) => boxesOf(layer, span, sheet))
          .map((style) => ({ style, ...markAttributes([mark]) })),
      ),
    );
    return selectable({ page: number, text: stored.text, toStored: alignment.toStored })(text.current);
  }, [alignment, layer, stored, marks, scanned, number, text, picture]);

  const size = {
    width,
    height: Math.round(width * (viewport ? viewport.height / viewport.width : usualRatio)),
    '--total-scale-factor': viewport && (width / viewport.width) * viewport.userUnit,
  };
  return (
    <div className={css.page} data-ready={alignment && true}>
      <div className={css.sheet} style={size}>
        <div ref={picture} className={css.picture} />
        <div className={css.marks} aria-hidden>
          {boxes.map((box, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a box has no state, and no other identity
            <mark key={index} {...box} />
          ))}
        </div>
        <div ref={text} className={css.layer} />
      </div>
      {scanned && stored && (
        <div className={reader.section}>
          <div className={reader.label}>{t.pageText}</div>
          <PageText page={stored} />
        </div>
      )}
    </div>
  );
});
