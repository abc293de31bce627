import { useElementSize } from '@mantine/hooks';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { useEffect, useEffectEvent, useState } from 'react';
import { Loading } from '../../ui/Loaded';
import { notify } from '../../ui/notify';
import type { Heading } from '../Contents';
import { t } from '../messages';
import { PageScroller, type ViewProps } from '../PageScroller';
import { useReading } from '../reading';
import { TextView } from '../TextView';
import { bookmarksOf, openPdf } from './document';
import { PdfPage } from './PdfPage';
import css from './pdf.module.css';

const WIDEST = 880;
const GAP = 12;

interface Props extends ViewProps {
  /** The file stays open meanwhile, for its bookmarks and its password. */
  asText: boolean;
  zoom: number;
  onBookmarks(bookmarks: Heading[]): void;
  /** For a file that stays locked, or that this browser cannot open. */
  onUnavailable(): void;
}

export default function PdfView({ asText, zoom, onBookmarks, onUnavailable, ...view }: Props) {
  const { edition, target } = useReading();
  const { ref, width: room } = useElementSize();
  const [opened, setOpened] = useState<{ pdf: PDFDocumentProxy; usualRatio: number }>();
  const giveUp = useEffectEvent(onUnavailable);
  const measure = useEffectEvent(async (pdf: PDFDocumentProxy) => {
    const { width, height } = (await pdf.getPage(Math.min(target.page, pdf.numPages))).getViewport({ scale: 1 });
    setOpened({ pdf, usualRatio: height / width });
    onBookmarks(await bookmarksOf(pdf).catch(() => []));
  });
  useEffect(() => {
    const task = openPdf(edition, () => giveUp());
    task.promise.then(measure).catch(() => {
      if (task.destroyed) return;
      notify(t.cannotDraw);
      giveUp();
    });
    return () => {
      onBookmarks([]);
      void task.destroy();
    };
  }, [edition, onBookmarks]);
  if (asText) return <TextView {...view} />;
  const width = Math.round(Math.min(room - (room < 600 ? 12 : 56), WIDEST) * zoom);
  return (
    <div ref={ref} className={css.desk}>
      {opened && room > 0 ? (
        <PageScroller {...view} pageHeight={Math.round(width * opened.usualRatio) + GAP} minWidth={width} overscan={1}>
          {(number) => <PdfPage {...opened} number={number} width={width} />}
        </PageScroller>
      ) : (
        <Loading />
      )}
    </div>
  );
}
