import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { SECOND } from '../../../src/platform/clock.js';
import { LembraError } from '../../../src/platform/errors.js';
import { MAX_PIXELS } from '../../../src/platform/limits.js';
import { builtFile } from '../../../src/platform/package.js';
import type { Source } from '../extraction.js';
import { damaged } from '../refusals.js';
import { warmCache } from '../warm-cache.js';

const ASSETS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
/** pdf.js needs bytes of its own. Of a larger file, each thread is given only the parts that it asks for. */
const COPIED_BYTES = 24 * 1024 * 1024;

export const pdfjs = await load();

async function load() {
  // pdf.js loads the canvas, which would index the machine's fonts in every thread. It draws with the file's own.
  process.env.DISABLE_SYSTEM_FONTS_LOAD = '1';
  const { push } = Array.prototype;
  const { parse, stringify } = JSON;
  const library = await import('pdfjs-dist/legacy/build/pdf.mjs');
  await import(pathToFileURL(builtFile('generated/pdf.worker.mjs')).href);
  // This build swaps these for polyfills, over corner cases that it never meets, and so slows the whole thread.
  Object.assign(Array.prototype, { push });
  Object.assign(JSON, { parse, stringify });
  // Without it pdf.js inflates by itself, which is quicker than setting up a web stream for every page.
  Reflect.deleteProperty(globalThis, 'DecompressionStream');
  return library;
}

/** One reading of a PDF, which is many tasks. `id` lets a thread keep the file open between them. */
export interface Reading {
  id: string;
  source: Source;
  /** A thread that meets a new round opens the file anew. */
  round?: number;
  /** Without it no picture is decoded, and none is drawn. */
  pictures?: boolean;
}

const documents = warmCache<PDFDocumentProxy>({ most: 3, idleMs: 2 * SECOND, close: (pdf) => pdf.destroy() });

export const withPdf = <Result>(reading: Reading, work: (pdf: PDFDocumentProxy) => Promise<Result>) =>
  documents({ key: reading.id, version: reading.round }, () => open(reading), work);

class Ranges extends pdfjs.PDFDataRangeTransport {
  constructor(private readonly bytes: Uint8Array) {
    super(bytes.length, null);
  }

  override requestDataRange(begin: number, end: number) {
    queueMicrotask(() => this.onDataRange(begin, new Uint8Array(this.bytes.subarray(begin, end))));
  }
}

async function open({ source: { bytes, password }, pictures }: Reading) {
  const task = pdfjs.getDocument({
    ...(bytes.length > COPIED_BYTES ? { range: new Ranges(bytes) } : { data: new Uint8Array(bytes) }),
    disableAutoFetch: true,
    disableStream: true,
    password,
    verbosity: 0,
    isEvalSupported: false,
    maxImageSize: pictures ? MAX_PIXELS : 0,
    cMapUrl: `${ASSETS}/cmaps/`,
    standardFontDataUrl: `${ASSETS}/standard_fonts/`,
    wasmUrl: `${ASSETS}/wasm/`,
  });
  try {
    return await task.promise;
  } catch (cause) {
    await task.destroy();
    if ((cause as Error).name !== 'PasswordException') throw damaged('PDF', cause);
    throw password
      ? new LembraError('password_wrong', 'That password does not open this PDF.')
      : new LembraError('password_required', 'This PDF is locked. Import it again with its password.');
  }
}
