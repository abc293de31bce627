/// <reference types="remark-parse" />
import remarkMath from 'remark-math';
import type { Processor } from 'unified';

const DOLLAR = 36;

/** It opens on the sign of "R$10" or "US$/kg", or opens on an amount and closes on such a sign. */
const CURRENCY = /^[A-Z]\$(?!\d+\$)[\d).,;:/]|^.?\$\d[^\\^_=+]*[\s(/][A-Z]{1,2}\$$/s;

/**
 * Whether `$…$` is a formula rather than the stretch between two prices. As in Pandoc, a formula hugs its dollar
 * signs, holds no other, and no digit follows it. One that is padded on both sides passes if it could hardly be prose.
 */
function isFormula(before: string, span: string, after: string) {
  if (span.startsWith('$$')) return true;
  if (/[^\\]\$./s.test(span) || /\d/.test(after) || CURRENCY.test(before + span)) return false;
  const padded = !/\p{L}/u.test(before) && /^\$\s\D.*\s\$$/s.test(span);
  return padded ? /[\\^_=]/.test(span) : /^\$\S(.*\S)?\$$/s.test(span);
}

const character = (code: number | null) => (code && code > 0 ? String.fromCharCode(code) : '');

/** A remark plugin: LaTeX between dollar signs, while prices and HTML stay text. */
export function cardSyntax(this: Processor) {
  remarkMath.call(this);
  const extensions = this.data().micromarkExtensions ?? [];
  const inline = [extensions.at(-1)?.text?.[DOLLAR]].flat()[0];
  if (!inline) throw new Error('remark-math no longer reads formulas at a dollar sign.');
  const { tokenize } = inline;
  // Refused while parsing, a price leaves its closing sign free to open a real formula.
  inline.tokenize = function (effects, accept, refuse) {
    const [start, before] = [this.now(), character(this.previous)];
    const check: typeof accept = (next) => {
      const span = this.sliceSerialize({ start, end: this.now() });
      return isFormula(before, span, character(next)) ? accept(next) : refuse(next);
    };
    return tokenize.call(this, effects, check, refuse);
  };
  extensions.push({ disable: { null: ['htmlFlow', 'htmlText'] } });
}
