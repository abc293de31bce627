import { REGULAR_FORM } from './irregular.js';

const SPELLINGS: Record<string, string> = {
  ph: 'f',
  th: 't',
  ch: 'c',
  qu: 'c',
  k: 'c',
  y: 'i',
  z: 's',
  mn: 'n',
  ct: 't',
};
const SPELLING = new RegExp(Object.keys(SPELLINGS).join('|'), 'g');

/** Evens out how English and Portuguese spell the words that they share: "photosynthesis", "fotossíntese". */
export const rootOf = (form: string) =>
  form
    .replace(/^es(?=[cpt])/, 's')
    .replace(SPELLING, (letters) => SPELLINGS[letters] ?? letters)
    .replace(/([a-z])\1/g, '$1');

/** How many letters decide a head. */
const OPENING = 4;

/** A root's first two letters, as a number. Words with different heads are not related. */
export function headOf(form: string) {
  const root = rootOf((REGULAR_FORM.get(form) ?? form).slice(0, OPENING));
  return (root.charCodeAt(0) << 14) ^ root.charCodeAt(1);
}

const IRREGULAR_OPENINGS = new Set(Array.from(REGULAR_FORM.keys(), (form) => form.slice(0, OPENING)));
const UNDECIDED = -1;
/** By an opening's letters, as a number in base 27. Filled as openings are met. */
const heads = new Int32Array(27 ** OPENING);

/** The head of a word in a text, or 0 if it does not open with plain letters that decide it. */
export function headAt(text: string, start: number, end: number) {
  const stop = Math.min(end, start + OPENING);
  let slot = 0;
  for (let at = start; at < stop; at++) {
    const letter = (text.charCodeAt(at) | 32) - 96;
    if (letter < 1 || letter > 26) return 0;
    slot = slot * 27 + letter;
  }
  if (!heads[slot]) {
    const opening = text.slice(start, stop).toLowerCase();
    heads[slot] = IRREGULAR_OPENINGS.has(opening) ? UNDECIDED : headOf(opening);
  }
  return Math.max(0, heads[slot] ?? 0);
}
