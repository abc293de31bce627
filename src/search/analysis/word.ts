import { fold } from '../../platform/fold.js';
import { digestOf } from './digest.js';
import { headOf, rootOf } from './roots.js';
import { stem } from './stem.js';
import { STOP_WORDS } from './stop-words.js';

const LONGEST = 48;
const KEPT_WORDS = 65_521;

/** A word as it is written, with what search makes of it. */
export class Word {
  /** Without case or accents, and for a number without grouping or ordinal sign. */
  readonly form: string;
  /** Too common to search by. A word in capitals, like "IT" or "WHO", is not. */
  readonly stop: boolean;
  readonly capitalised: boolean;
  readonly head: number;
  #term?: string;
  #root?: string;

  constructor(
    readonly written: string,
    letterAsName = false,
  ) {
    const lower = written.toLowerCase();
    const ascii = /^[a-z]*$/.test(lower);
    this.form = (ascii ? lower : plainNumber(fold(lower).replace(/[^\p{L}\p{N}\p{M}.,+#]/gu, '')))
      .slice(0, LONGEST)
      .toWellFormed();
    this.capitalised = lower[0] !== written[0];
    const capitals = this.capitalised && (written.length > 1 ? written === written.toUpperCase() : letterAsName);
    this.stop = !this.form || (!capitals && STOP_WORDS.has(ascii ? lower : lower.normalize()));
    this.head = headOf(this.form);
  }

  /** What the index knows it by. Stemming is the dearest step of analysis, and ranking needs it of few words. */
  get term() {
    this.#term ??= this.stop ? stopTerm(this.form) : stem(this.form);
    return this.#term;
  }

  get root() {
    this.#root ??= rootOf(this.form);
    return this.#root;
  }
}

export const stopTerm = (form: string) => `_${form}`;

/** "8.112" and "8,112" are 8112, "3,5" is 3.5, and "5º" is 5. */
function plainNumber(form: string) {
  if (!/^\d/.test(form)) return form;
  if (/^[1-9]\d{0,2}([.,]\d{3})+[oa]?$/.test(form)) return form.replace(/\D/g, '');
  return form.replace(/^(\d+)[oa]$/, '$1').replaceAll(',', '.');
}

/** Words met lately, by a hash of their spelling. Unlike a Map, it is read without cutting the word out of its text. */
const known: (Word | undefined)[] = new Array(KEPT_WORDS).fill(undefined);

export function wordOf(text: string, start = 0, end = text.length) {
  const length = Math.min(end - start, 4 * LONGEST);
  const slot = (digestOf(text, start, start + length) >>> 8) % KEPT_WORDS;
  const kept = known[slot];
  if (kept?.written.length === length && text.startsWith(kept.written, start)) return kept;
  const written = text.slice(start, start + length);
  // V8 keeps a long slice as a view, which would hold its whole page in memory.
  const word = new Word(length > 12 ? Buffer.from(written).toString() : written);
  known[slot] = word;
  return word;
}
