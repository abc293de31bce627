import { headAt } from './roots.js';
import { Word, wordOf } from './word.js';

export interface Span {
  start: number;
  end: number;
}

/** A word's place in a text. Ranking turns most tokens down by their heads, and never looks their words up. */
export class Token implements Span {
  /** This word and the next as one: "CID-10" as "cid10", or two characters of a script that has no spaces. */
  joined: Word | undefined = undefined;
  readonly head: number;
  #word?: Word;

  constructor(
    private readonly text: string,
    readonly start: number,
    readonly end: number,
    private readonly midSentence: boolean,
  ) {
    this.head = headAt(text, start, end) || this.word.head;
  }

  get word(): Word {
    if (this.#word) return this.#word;
    const word = wordOf(this.text, this.start, this.end);
    // Within a sentence a capital letter names something, as in "vitamin A".
    const names = this.midSentence && this.end - this.start === 1 && word.stop && word.capitalised;
    this.#word = names ? new Word(word.written, true) : word;
    return this.#word;
  }

  get capitalised() {
    const first = this.text.charCodeAt(this.start);
    return (first < SMALL_A || first > SMALL_Z) && this.word.capitalised;
  }
}

const [OTHER, LETTER, DIGIT, MARK, UNSPACED] = [1, 2, 3, 4, 5];
const [COMMA, HYPHEN, POINT, SMALL_A, SMALL_Z] = [44, 45, 46, 97, 122];
const UNSPACED_SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar'];
const UNSPACED_LETTER = new RegExp(`[ーｰ${UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}]`, 'u');
/** Accents, the soft hyphen, joiners, and the vowels and finals of decomposed Hangul: all go with the letter before. */
const CONTINUATION = /\p{M}|[\u00ad\u1160-\u11ff\uff9e\uff9f]|\u200c|\u200d/u;

/** Filled as characters are met: a look-up is several times faster than a pattern of Unicode properties. */
const kinds = new Uint8Array(0x110000);

function classify(code: number) {
  const character = String.fromCodePoint(code);
  let kind = OTHER;
  if (CONTINUATION.test(character)) kind = MARK;
  else if (/\p{Nd}/u.test(character)) kind = DIGIT;
  else if (/[\p{L}\p{N}]/u.test(character)) kind = UNSPACED_LETTER.test(character) ? UNSPACED : LETTER;
  kinds[code] = kind;
  return kind;
}

const kindOf = (code: number) => kinds[code] || classify(code);
const kindAt = (text: string, at: number) => kindOf(codeAt(text, at));

/** `codePointAt` is the slower, and is seldom needed. */
function codeAt(text: string, at: number) {
  const unit = at >= 0 && at < text.length ? text.charCodeAt(at) : 0;
  return unit < 0xd800 ? unit : (text.codePointAt(at) ?? 0);
}

export const isUnspaced = (text: string, { start }: Span) => kindAt(text, start) === UNSPACED;

/** Whether cutting the text here would split a word, a number or a character. */
export function splitsWord(text: string, at: number) {
  if (at <= 0 || at >= text.length) return false;
  const [before, after] = [kindAt(text, at - 1), kindAt(text, at)];
  if (after === MARK || codeAt(text, at - 1) > 0xffff) return true;
  if (after === OTHER) return isSeparator(text, at);
  return after !== UNSPACED && (before === OTHER ? isSeparator(text, at - 1) : before !== UNSPACED);
}

/** A point or comma within a number. */
const isSeparator = (text: string, at: number) =>
  (text[at] === '.' || text[at] === ',') && kindAt(text, at - 1) === DIGIT && kindAt(text, at + 1) === DIGIT;

function wordEnd(text: string, start: number, limit: number, opening: number) {
  let at = start;
  while (at < limit) {
    const code = codeAt(text, at);
    const kind = kindOf(code);
    const continues = opening === UNSPACED ? kind === MARK : kind !== UNSPACED && kind !== OTHER;
    if (!continues && at > start && !((code === COMMA || code === POINT) && isSeparator(text, at))) break;
    at += code > 0xffff ? 2 : 1;
  }
  if (at - start > 1 || opening !== LETTER) return at;
  // The names of languages, such as C++ and F#.
  return at + (text.startsWith('++', at) ? 2 : Number(text[at] === '#'));
}

/** Runs of letters and digits, with their places in the text. In a script without spaces, each character is one. */
export function tokenize(text: string, from = 0, to = text.length): Token[] {
  const tokens: Token[] = [];
  let last: Token | undefined;
  for (let start = from; start < to; ) {
    const kind = kindAt(text, start);
    if (kind === OTHER || kind === MARK) {
      start++;
      continue;
    }
    const end = wordEnd(text, start, to, kind);
    const close = last && start - last.end <= 1 ? last : undefined;
    last = new Token(text, start, end, close !== undefined);
    if (close) {
      const joins =
        start === close.end ? kind === UNSPACED && isUnspaced(text, close) : text.charCodeAt(close.end) === HYPHEN;
      if (joins) close.joined = wordOf(close.word.form + last.word.form);
    }
    tokens.push(last);
    start = end;
  }
  return tokens;
}
