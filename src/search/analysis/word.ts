import { fold } from '../../platform/fold.js';
import { headOf, rootOf, stem } from './stem.js';
import { STOP_WORDS } from './stop-words.js';

const LONGEST = 48;
const KEPT_WORDS = 60_000;

/** A word as it is written, with what search makes of it. */
export class Word {
  /** Without case or accents, and for a number without grouping or ordinal sign. */
  readonly form: string;
  /** Too common to search by. A word in capitals, like "IT" or "WHO", is not. */
  readonly stop: boolean;
  readonly capitalised: boolean;
  /** Its first two letters as a number. Words with different heads are not related. */
  readonly head: number;
  #term?: string;
  #root?: string;

  constructor(written: string, letterAsName = false) {
    const lower = written.toLowerCase();
    const ascii = /^[a-z]*$/.test(lower);
    this.form = (ascii ? lower : plainNumber(fold(lower).replace(/[^\p{L}\p{N}\p{M}.,+#]/gu, ''))).slice(0, LONGEST);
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

const known = new Map<string, Word>();

export function wordOf(written: string) {
  let word = known.get(written);
  if (word) return word;
  if (known.size === KEPT_WORDS) known.clear();
  // V8 keeps a long slice as a view, which would hold its whole page in memory.
  const copy = written.length > 12 ? Buffer.from(written.slice(0, 4 * LONGEST)).toString() : written;
  word = new Word(copy);
  known.set(copy, word);
  return word;
}
