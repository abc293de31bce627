import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Canvas } from '@napi-rs/canvas';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import { SECOND } from '../../../src/platform/clock.js';
import { oneLine } from '../clean.js';
import { warmCache } from '../warm-cache.js';

const LANGUAGES = ['por', 'eng'];
/** Below this confidence a line is a picture's texture, or the shadow of the binding. */
const LEGIBLE = 45;
const SURE = 75;

export interface Recognised {
  /** The lines of each paragraph. */
  paragraphs: string[][];
  /** How many letters are in words that were read with confidence, and how many are in the others. */
  sure: number;
  unsure: number;
}

const engines = warmCache<Worker>({ most: 1, idleMs: 3 * SECOND, close: (engine) => engine.terminate() });

const modelFolder = (language: string) =>
  join(dirname(createRequire(import.meta.url).resolve(`@tesseract.js-data/${language}`)), '4.0.0_best_int');

/** The engine reads all its languages from one folder, and each package has its own, so they are copied together. */
async function start() {
  const langPath = await mkdtemp(join(tmpdir(), 'lembra-ocr-'));
  try {
    for (const language of LANGUAGES) {
      const file = `${language}.traineddata.gz`;
      await copyFile(join(modelFolder(language), file), join(langPath, file));
    }
    // Without a handler, a job that fails would also crash the thread.
    const engine = await createWorker(LANGUAGES, OEM.LSTM_ONLY, { langPath, cacheMethod: 'none', errorHandler() {} });
    // The defaults merge columns, and lose the shaded side of a photo to one threshold for the whole page.
    await engine.setParameters({
      tessedit_pageseg_mode: PSM.AUTO,
      thresholding_method: '2',
      user_defined_dpi: '250',
      debug_file: '/dev/null',
    });
    return engine;
  } finally {
    await rm(langPath, { recursive: true, force: true });
  }
}

export const recognise = (canvas: Canvas) =>
  engines({ key: 'engine' }, start, async (engine): Promise<Recognised> => {
    const { data } = await engine.recognize(greyPicture(canvas), { rotateAuto: true }, { text: false, blocks: true });
    const paragraphs = (data.blocks ?? []).flatMap((block) => block.paragraphs);
    const words = paragraphs.flatMap(({ lines }) => lines.flatMap((line) => line.words));
    const letters = (isSure: boolean) =>
      words.reduce(
        (sum, { text, confidence }) => sum + (confidence >= SURE === isSure && text.length > 2 ? text.length : 0),
        0,
      );
    const legible = paragraphs.map(({ lines }) =>
      lines
        .filter(({ text, confidence }) => confidence >= LEGIBLE && /[\p{L}\p{N}]{2}/u.test(text))
        .map(({ text }) => oneLine(text)),
    );
    return { paragraphs: legible.filter((lines) => lines.length), sure: letters(true), unsure: letters(false) };
  });

/** As PGM, which costs nothing to write or to read. */
function greyPicture(canvas: Canvas) {
  const { width, height } = canvas;
  const rgba = canvas.data();
  const header = Buffer.from(`P5\n${width} ${height}\n255\n`);
  const picture = Buffer.concat([header], header.length + width * height);
  for (let from = 0, to = header.length; to < picture.length; from += 4, to++) {
    picture[to] = ((rgba[from] ?? 0) + 2 * (rgba[from + 1] ?? 0) + (rgba[from + 2] ?? 0)) >> 2;
  }
  return picture;
}
