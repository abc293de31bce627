import type { PDFDocumentProxy } from 'pdfjs-dist';
import { MAX_PAGES } from '../../../src/platform/limits.js';
import { oneLine } from '../clean.js';
import type { Extraction } from '../extraction.js';
import { joinLines, lineJoiner } from '../line-joiner.js';
import { checkCount, damaged } from '../refusals.js';
import { statedTitle } from '../titles.js';
import { type Reading, withPdf } from './document.js';
import { removeFurniture } from './furniture.js';
import { type Mark, markedPages, placeMarks, readMarks } from './highlights.js';
import { type Line, readLines } from './lines.js';
import { paragraphs } from './paragraphs.js';
import { type Artwork, isCover, needsOcr, readArtwork } from './scans.js';

export interface Outline {
  pageCount: number;
  title?: string;
  labels?: string[];
  marked: number[];
}

interface RawPage {
  lines: Line[];
  marks: Mark[];
  artwork?: Artwork;
  unreadable?: boolean;
}

export const readOutline = (reading: Reading): Promise<Outline> =>
  withPdf(reading, async (pdf) => {
    checkCount(pdf.numPages, MAX_PAGES, 'pages');
    const properties = await pdf.getMetadata().catch(() => undefined);
    const { Title } = (properties?.info ?? {}) as { Title?: unknown };
    return {
      pageCount: pdf.numPages,
      title: statedTitle(Title) ?? statedTitle(properties?.metadata?.get('dc:title')),
      labels: (await pdf.getPageLabels().catch(() => null)) ?? undefined,
      marked: await markedPages(pdf),
    };
  });

/** Pages `first` to `last`, as JSON: the API's thread passes a string on at no cost, but not a million objects. */
export const readBatch = (batch: { reading: Reading; first: number; last: number; marked: number[] }) =>
  withPdf(batch.reading, async (pdf) => {
    const pages: RawPage[] = [];
    for (let number = batch.first; number <= batch.last; number++) {
      const unreadable = (): RawPage => ({ lines: [], marks: [], unreadable: true });
      pages.push(await readPage(pdf, number, batch.marked.includes(number)).catch(unreadable));
    }
    return JSON.stringify(pages);
  });

async function readPage(pdf: PDFDocumentProxy, number: number, marked: boolean): Promise<RawPage> {
  const page = await pdf.getPage(number);
  const lines = await readLines(page);
  const raw = { lines, artwork: await readArtwork(page, lines), marks: marked ? await readMarks(page) : [] };
  page.cleanup();
  return raw;
}

/** The repairs that need the whole document: what repeats on its pages, and how it spells its words. */
export function assemble({ outline, batches }: { outline: Outline; batches: string[] }): Extraction {
  const raw = batches.flatMap((batch): RawPage[] => JSON.parse(batch));
  if (raw.every(({ unreadable }) => unreadable)) throw damaged('PDF');
  const bodies = removeFurniture(raw.map(({ lines }) => lines));
  const joiner = lineJoiner(bodies.flatMap(({ lines }) => lines.map(({ text }) => text)));
  const joined = (paragraph: Line[]) =>
    joinLines(
      paragraph.map(({ text }) => text),
      joiner,
    );
  const labels = outline.labels?.some((label, i) => label !== String(i + 1)) ? outline.labels : undefined;
  const pages = bodies.map(({ lines, printed }, i) => {
    const stated = oneLine(labels?.[i] ?? String(printed ?? ''));
    // PowerPoint labels a page with the whole title of its slide.
    const label =
      stated && stated !== String(i + 1) && stated.length <= 12 && !/^slide/i.test(stated) ? stated : undefined;
    if (raw[i]?.unreadable || needsOcr(lines, i === 0 && isCover(raw) ? undefined : raw[i]?.artwork))
      return { text: '', label, needsOcr: true };
    return { text: paragraphs(lines).map(joined).join('\n').normalize('NFC'), label };
  });
  const annotations = raw.flatMap(({ marks }, i) => placeMarks(marks, pages[i]?.text ?? '', i + 1));
  return { kind: 'pdf', mediaType: 'application/pdf', title: outline.title, pages, annotations };
}
