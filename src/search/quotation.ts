import { type Span, type Token, tokenize } from './analysis/tokens.js';

/** A word or a mark of punctuation, without what an exact quotation may differ in. */
interface Sign extends Span {
  value: string;
}

/** What a word of the text costs that the quotation leaves out, where one that it has gains 1. */
const SKIP_COST = 0.25;

const unstyled = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replaceAll('\u00ad', '')
    .replace(/[\p{Pi}\p{Pf}'„‚`´＂]/u, '"')
    .replace(/[\p{Pd}−]/u, '-');

function signsOf(text: string): Sign[] {
  const signs: Sign[] = [];
  let at = 0;
  for (const { start, end } of [...tokenize(text), { start: text.length, end: text.length }]) {
    for (const { 0: mark, index } of text.slice(at, start).matchAll(/\p{Pd}+|[^\s\u00ad\u200b]/gu)) {
      signs.push({ value: unstyled(mark).replace(/^-.+/, '-'), start: at + index, end: at + index + mark.length });
    }
    if (end > start) signs.push({ value: unstyled(text.slice(start, end)), start, end });
    at = end;
  }
  return signs;
}

/** Whether a quotation that starts or ends here takes only part of "non-toxic", "can't", "-5", "1/2" or "10 000". */
function severs(text: string, { start, end }: Span) {
  const [before, inside, after] = [
    text.slice(Math.max(0, start - 2), start),
    text.slice(start, end),
    text.slice(end, end + 5),
  ];
  return (
    (/[\p{L}\p{N}][-‐‑]$/u.test(before) && /^[\p{L}\p{N}]/u.test(inside)) ||
    (/[\p{L}\p{N}]$/u.test(inside) && /^(?:[-‐‑][\p{L}\p{N}]|['’]t)/iu.test(after)) ||
    (/^\d/.test(inside) && /[-−]$|(?:^|\s)[–.,]$|\d[/:–]$/.test(before)) ||
    (/\d$/.test(inside) && /^(?:[/:–]\d|\s\d{3}(?!\d))/.test(after)) ||
    (/^\d{3}(?!\d)/.test(inside) && /\d\s$/.test(before))
  );
}

/** Where the text has the quotation, but for white space, case and the style of quotation marks and dashes. */
export function findExactly(text: string, quotation: string): Span | undefined {
  const [signs, wanted] = [signsOf(text), signsOf(quotation)];
  for (const [at, { start }] of signs.entries()) {
    const last = signs[at + wanted.length - 1];
    if (!last || !wanted.length) break;
    const span = { start, end: last.end };
    if (wanted.every(({ value }, index) => signs[at + index]?.value === value) && !severs(text, span)) return span;
  }
  return undefined;
}

/** The stretch of the tokens that has most of the quotation's words in order, and the share of them that it has. */
export function findRoughly(tokens: Token[], quoted: Token[]) {
  const none = { score: 0, words: 0, start: 0, end: 0, skipped: 0 };
  const forms = new Set(quoted.map(({ word }) => word.form));
  // The best alignment so far of each prefix of the quotation. Skipped words are charged when the next word matches.
  const best = quoted.map(() => none);
  let overall = none;
  for (const [at, { word, start, end }] of tokens.entries()) {
    if (!forms.has(word.form)) continue;
    const worth = ({ score, skipped }: typeof none) => Math.max(0, score - SKIP_COST * (at - skipped));
    let [diagonal, left] = [none, none];
    for (const [index, { word: own }] of quoted.entries()) {
      const above = best[index] ?? none;
      let cell = worth(above) >= worth(left) ? above : left;
      if (own.form === word.form && worth(diagonal) + 1 + SKIP_COST > worth(cell)) {
        const from = worth(diagonal) > 0 ? diagonal : { ...none, start };
        cell = { score: worth(diagonal) + 1, words: from.words + 1, start: from.start, end, skipped: at + 1 };
        if (cell.score > overall.score) overall = cell;
      }
      [diagonal, left, best[index]] = [above, cell, cell];
    }
  }
  return { start: overall.start, end: overall.end, score: overall.score, share: overall.words / quoted.length };
}
