import { escapeAttribute, escapeText } from 'entities';
import type { Element } from './html.js';
import type { Box, TextBlock } from './outline.js';

type Child = Box['children'][number];
type Range = Pick<Box, 'from' | 'to'>;

const MOST_DEPTH = 80;
const SCORED_ATTRIBUTES = new Set(['class', 'id', 'role', 'itemprop', 'summary', 'aria-modal']);
const HOLDS_TEXT = /^(p|li|d[dt]|h\d|pre)$/;
const LAYOUT = /^(div|table|t[rdh]|section|article|main|aside|header|footer|form)$/;
const ITEMS: Record<string, string> = { ul: 'li', ol: 'li', dl: 'dd', tr: 'td' };
/** Once a box has shown this many paragraphs, it has made its case, and the rest are shown in bundles as large. */
const BUNDLE = 12;

export const attributes = (list: Element['attrs']) =>
  list.map(({ name, value }) => ` ${name}="${escapeAttribute(value)}"`).join('');

/**
 * A page as Readability needs it: all that it scores by (boxes, their names, text, and how much of that is in links)
 * in a fraction of the nodes. An element with text names the range of its blocks in the attribute `n`.
 */
export function skeleton(children: Child[], blocks: TextBlock[], depth = 0): string {
  let html = '';
  for (let at = 0, shown = 0; at < children.length; ) {
    const next = children.slice(at, at + (shown < BUNDLE ? 1 : BUNDLE));
    const end = next.findIndex((child) => !isFlow(child));
    const flow = end < 0 ? next : next.slice(0, end);
    const [first = 0, last = 0] = [next[0], flow.at(-1)];
    if (flow.length > 1) html += holding('p', '', { from: rangeOf(first).from, to: rangeOf(last).to }, blocks);
    else html += typeof first === 'number' ? holding('span', '', rangeOf(first), blocks) : boxed(first, blocks, depth);
    at += flow.length || 1;
    shown += flow.length;
  }
  return html;
}

const rangeOf = (child: Child): Range => (typeof child === 'number' ? { from: child, to: child + 1 } : child);

/** Text, headings and lists, with no layout inside. */
const isFlow = (child: Child): boolean =>
  typeof child === 'number' || (!LAYOUT.test(child.element.tagName) && child.children.every(isFlow));

function boxed(box: Box, blocks: TextBlock[], depth: number) {
  const { children, element, from, to } = box;
  if (depth > MOST_DEPTH) return holding('p', '', box, blocks);
  const { tagName } = element;
  const scored = attributes(element.attrs.filter(({ name }) => SCORED_ATTRIBUTES.has(name)));
  if (to === from + 1 && HOLDS_TEXT.test(tagName)) return holding(tagName, scored, box, blocks);
  // A plain list or row is kept or dropped whole, so one item stands for all.
  const item = ITEMS[tagName];
  const isPlain = item && (item === 'td' ? blocks.slice(from, to).every(({ row }) => row) : children.every(isFlow));
  return `<${tagName}${scored}>${isPlain ? holding(item, '', box, blocks) : skeleton(children, blocks, depth + 1)}</${tagName}>`;
}

function holding(tag: string, scored: string, { from, to }: Range, blocks: TextBlock[]) {
  const part = blocks.slice(from, to);
  const inLinks = escapeText(part.map(({ text, linked }) => text.slice(0, linked)).join(''));
  const plain = escapeText(part.map(({ text, linked }) => text.slice(linked)).join(' '));
  return `<${tag}${scored} n=${from}-${to}>${inLinks && `<a>${inLinks}</a>`}${plain}</${tag}>`;
}
