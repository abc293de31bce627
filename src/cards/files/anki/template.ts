import type { LossCode } from '../losses.js';
import { revealCloze, type Side } from './cloze.js';

const TAG = /\{\{+([^{}]*)\}\}+/;
const COMMENT = /<!--(?:(?!<!--)[\s\S])*?-->/g;
const OLD_DELIMITERS = '{{=<% %>=}}';
const BLANK = /^(?:[\s\u200b]|<\/?(?:br|div) ?\/?>)*$/i;
/** `漢字[かんじ]`, with the space that parts it from the word before. */
const READING = / ?(?<![^ >\]])([^ >[\]]+)\[(?!sound:)([^[\]]+)\]/g;

export const withoutTags = (html: string) => html.replace(/<[^<>]*>/g, '');
const readings = (as: string) => (html: string) => html.replaceAll('&nbsp;', ' ').replace(READING, as);

export interface Note {
  /** By name, with the special ones such as `Tags` and `Deck`. */
  fields: Map<string, string>;
  /** The card's deletion, counted from 1. */
  number: number;
}

const FILTERS = new Map<string, (html: string, number: number, side: Side) => string>([
  ['text', withoutTags],
  ['kanji', readings('$1')],
  ['kana', readings('$2')],
  ['furigana', readings('<ruby>$1<rt>$2</rt></ruby>')],
  ['cloze', (html, number, side) => revealCloze(html, number, side).html],
  ['cloze-only', (html, number, side) => revealCloze(html, number, side).deletions.join(', ')],
]);
/** These decide where a field goes, and leave its text alone. */
const PLACING = ['', 'type', 'nc', 'hint'];

function partsOf(template: string) {
  const bare = template.replace(COMMENT, '').trimStart();
  if (!bare.startsWith(OLD_DELIMITERS)) return bare.split(TAG);
  return bare.slice(OLD_DELIMITERS.length).replaceAll('<%', '{{').replaceAll('%>', '}}').split(TAG);
}

/**
 * One side of a card as HTML. `{{FrontSide}}` is left out, since Lembra shows the front itself.
 * `withheld` is what Anki's question keeps for later: hints, and answers to be typed.
 */
export function renderTemplate(template: string, { fields, number }: Note, side: Side) {
  const result = { html: '', hasField: false, withheld: [] as string[], losses: new Set<LossCode>() };

  function replacement(tag: string) {
    const [name = '', ...filters] = tag.split(':').reverse();
    const typed = filters.includes('type');
    let html = fields.get(name) ?? '';
    if (BLANK.test(html)) return '';
    if (typed && filters.includes('cloze')) return '';
    for (const filter of filters) {
      if (filter.startsWith('tts')) {
        result.losses.add('speech');
        return '';
      }
      const apply = FILTERS.get(filter);
      if (apply) html = apply(html, number, side);
      else if (!PLACING.includes(filter)) result.losses.add('unknown_filter');
    }
    if (side === 'question' && (typed || filters.includes('hint'))) {
      result.withheld.push(html);
      return '';
    }
    result.hasField ||= html !== '';
    return html;
  }

  let [depth, hiddenFrom] = [0, 0];
  partsOf(template).forEach((part, index) => {
    const tag = index % 2 ? part.trim() : undefined;
    if (tag?.startsWith('/')) {
      if (depth === hiddenFrom) hiddenFrom = 0;
      depth = Math.max(0, depth - 1);
    } else if (tag?.startsWith('#') || tag?.startsWith('^')) {
      const name = tag.slice(1).trim();
      const filled = name === `c${number}` || !BLANK.test(fields.get(name) ?? '');
      depth++;
      if (!hiddenFrom && filled !== tag.startsWith('#')) hiddenFrom = depth;
    } else if (!hiddenFrom) result.html += tag === undefined ? part : replacement(tag);
  });
  return result;
}
