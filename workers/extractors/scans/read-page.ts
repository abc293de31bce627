import { type Canvas, createCanvas, type Image, loadImage } from '@napi-rs/canvas';
import { fold } from '../../../src/platform/fold.js';
import type { Source } from '../extraction.js';
import { joinLines, lineJoiner } from '../line-joiner.js';
import { isPdf } from '../pdf/split.js';
import { damaged } from '../refusals.js';
import { type Recognised, recognise } from './tesseract.js';

/** About 250 dots an inch on A4. More takes longer and reads no better. */
const LONG_SIDE = 2900;

/** The text of one scanned page of a PDF, or of a photo, whichever way up it is. */
export async function readPage({ id, source, page }: { id: string; source: Source; page: number }): Promise<string> {
  const { picture, stamps } = isPdf(source.bytes)
    ? await (await import('../pdf/render.js')).renderPage({ id, source, pictures: true }, page, LONG_SIDE)
    : { picture: await loadPhoto(source.bytes), stamps: [] };
  const { paragraphs } = await readUpright(picture);
  const joiner = lineJoiner(paragraphs.flat());
  const stamped = new Set(stamps.flatMap(words));
  const isOwn = (line: string) => words(line).filter((word) => stamped.has(word)).length <= 0.7 * words(line).length;
  const joined: string[][] = [];
  for (const lines of paragraphs.map((each) => each.filter(isOwn))) {
    // The engine ends a paragraph at every change of indent or column, even in mid-sentence.
    const open = /[\p{L},-]$/u.test(joined.at(-1)?.at(-1) ?? '') && /^\p{Ll}{2}/u.test(lines[0] ?? '');
    if (open) joined.at(-1)?.push(...lines);
    else if (lines.length) joined.push(lines);
  }
  return joined.map((lines) => joinLines(lines, joiner)).join('\n');
}

const words = (line: string) => fold(line).match(/[\p{L}\p{N}]+/gu) ?? [];

async function loadPhoto(bytes: Uint8Array) {
  const photo = await loadImage(Buffer.from(bytes)).catch((cause) => Promise.reject(damaged('picture', cause)));
  // The letters of a screenshot are too small for the engine as they are.
  return drawn(photo, 0, Math.min(2, LONG_SIDE / Math.max(photo.width, photo.height)));
}

const isConvincing = ({ sure, unsure }: Recognised) => sure > 3 * unsure && sure > 30;

/** The engine's own test of orientation needs a third model, so the middle of the page is tried each way up. */
async function readUpright(picture: Canvas): Promise<Recognised> {
  const trials = [];
  for (const quarters of [0, 1, 3, 2]) {
    const trial = await recognise(drawn(picture, quarters, 1, 0.3));
    if (isConvincing(trial)) return recognise(drawn(picture, quarters));
    trials.push({ quarters, sure: trial.sure });
  }
  let best: Recognised | undefined;
  for (const { quarters } of trials.sort((a, b) => b.sure - a.sure)) {
    const whole = await recognise(drawn(picture, quarters));
    if (isConvincing(whole)) return whole;
    if (!best || whole.sure > best.sure) best = whole;
    if (!whole.sure && !whole.unsure) break;
  }
  return best?.sure ? best : { paragraphs: [], sure: 0, unsure: 0 };
}

/** `picture` on white, turned clockwise by `quarters`, scaled, and cut down to the middle `share` of each side. */
function drawn(picture: Canvas | Image, quarters: number, scale = 1, share = 1) {
  const sides = [picture.width, picture.height].map((side) => Math.ceil(side * scale * share));
  const [width = 1, height = 1] = quarters % 2 ? sides.reverse() : sides;
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.translate(Math.round(width / 2), Math.round(height / 2));
  context.rotate((quarters * Math.PI) / 2);
  context.scale(scale, scale);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, -Math.round(picture.width / 2), -Math.round(picture.height / 2));
  return canvas;
}
