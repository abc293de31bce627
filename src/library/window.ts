import { wholeCharacter } from '../platform/text.js';

export const WINDOW = 1800;
/** How much of a window may be given up to end it between words. */
const SLACK = 60;

export interface Span {
  start: number;
  end: number;
}

const parts = (text: string, index: number) => /\s/.test(text.slice(index - 1, index + 1));

/** The most of a page that fits a window and holds `span`, with the room shared between its two sides. */
export function windowAround(text: string, span: Span): Span {
  const end = Math.min(span.end, span.start + WINDOW);
  const room = WINDOW - (end - span.start);
  const from = Math.max(0, Math.min(span.start - (room >> 1), text.length - WINDOW));
  const to = Math.min(text.length, from + WINDOW);
  return { start: from && edge(text, from, span.start), end: to === text.length ? to : edge(text, to, end) };
}

/** The first place between words from `index` towards `limit`, or, if none is near, between characters. */
function edge(text: string, index: number, limit: number) {
  const step = Math.sign(limit - index);
  const reach = Math.min(SLACK, Math.abs(limit - index));
  for (let moved = 0; moved <= reach; moved++) if (parts(text, index + step * moved)) return index + step * moved;
  return wholeCharacter(text, index) === index ? index : index + step;
}

/** The run just before or after an offset, as long as a window. */
export function runBeside(text: string, offset: number, side: 'before' | 'after'): Span {
  if (side === 'before') return { start: offset > WINDOW ? edge(text, offset - WINDOW, offset) : 0, end: offset };
  return { start: offset, end: offset + WINDOW < text.length ? edge(text, offset + WINDOW, offset) : text.length };
}
