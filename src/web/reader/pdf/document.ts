import {
  GlobalWorkerOptions,
  getDocument,
  PasswordResponses,
  type PDFDocumentProxy,
  version,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { urlOf } from '../../api/client';
import { askPassword } from '../../library/actions';
import type { Heading } from '../Contents';
import { t } from '../messages';
import type { Edition } from '../reading';

GlobalWorkerOptions.workerSrc = workerUrl;
const DATA = `/assets/pdfjs-${version}`;

/** Opens an edition's original, of which only the parts on show are ever fetched. */
export function openPdf(edition: Edition, onNoPassword: () => void) {
  const task = getDocument({
    url: urlOf('GET /memories/:id/original', edition),
    disableStream: true,
    disableAutoFetch: true,
    isEvalSupported: false,
    cMapUrl: `${DATA}/cmaps/`,
    iccUrl: `${DATA}/iccs/`,
    standardFontDataUrl: `${DATA}/standard_fonts/`,
    wasmUrl: `${DATA}/wasm/`,
  });
  task.onPassword = async (tryPassword: (password: string) => void, reason: number) => {
    const password = await askPassword(reason === PasswordResponses.INCORRECT_PASSWORD ? t.wrongPassword : t.locked);
    if (password) tryPassword(password);
    else onNoPassword();
  };
  return task;
}

type Outline = Awaited<ReturnType<PDFDocumentProxy['getOutline']>>;
const DEEPEST = 2;

export async function bookmarksOf(pdf: PDFDocumentProxy) {
  async function pageOf(destination: Outline[number]['dest']) {
    const [page] = (typeof destination === 'string' ? await pdf.getDestination(destination) : destination) ?? [];
    return 1 + (typeof page === 'number' ? page : await pdf.getPageIndex(page));
  }
  const flatten = (outline: Outline, depth: number): Heading[] =>
    outline.flatMap(({ title, dest, items }) => [
      ...(dest ? [{ title, depth, findPage: () => pageOf(dest) }] : []),
      ...(depth < DEEPEST ? flatten(items, depth + 1) : []),
    ]);
  return flatten((await pdf.getOutline()) ?? [], 0);
}
