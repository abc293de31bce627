import { Readability } from '@mozilla/readability';
import { escapeAttribute, escapeText } from 'entities';
import { JSDOM, VirtualConsole } from 'jsdom';
import { attribute, type Element, elements, type ParentNode, textOf } from './html.js';
import type { Box, Outline } from './outline.js';

/** Readability's time grows faster than a page does, and on so long a page the text is the article anyway. */
const MOST_BLOCKS = 8000;
const MOST_DEPTH = 80;
const SCORED_ATTRIBUTES = new Set(['class', 'id', 'role', 'itemprop', 'summary', 'aria-modal']);

const HOLDS_TEXT = /^(p|li|d[dt]|h\d|pre)$/;
const ITEMS: Record<string, string> = { ul: 'li', ol: 'li', tr: 'td' };

// A window takes longer to make than a page takes to read, so all pages share one.
const parser = new new JSDOM('', { virtualConsole: new VirtualConsole() }).window.DOMParser();

/**
 * The blocks that Readability takes for the article, and its title. It is shown a skeleton of the page: all that it
 * scores by (boxes, their names, text, and how much of that is in links) in a fraction of the nodes.
 */
export function readability(root: ParentNode, page: Outline): { title?: string; kept: Set<number> } {
  const body = page.blocks.length > MOST_BLOCKS ? '' : skeleton(page.top, page, 0);
  const document = parser.parseFromString(`<!doctype html><head>${head(root)}</head>${body}`, 'text/html');
  const { title } = document;
  const article = new Readability(document, { keepClasses: true, serializer: (node) => node as HTMLElement }).parse();
  const kept = new Set<number>();
  for (const node of article?.content?.querySelectorAll('[n]') ?? []) {
    const [from = 0, to = 0] = node.getAttribute('n')?.split('-').map(Number) ?? [];
    for (let index = from; index < to; index++) kept.add(index);
  }
  return { title: article?.title || title, kept };
}

function head(root: ParentNode) {
  const tags = elements(root, ['title', 'meta', 'script']).map((element) => {
    if (element.tagName === 'title') return `<title>${escapeText(textOf(element))}</title>`;
    if (element.tagName === 'meta') {
      const isTitle = /title$/i.test(attribute(element, 'property') ?? attribute(element, 'name') ?? '');
      return isTitle ? `<meta${attributes(element.attrs)}>` : '';
    }
    const isData = attribute(element, 'type') === 'application/ld+json';
    return isData ? `<script type="application/ld+json">${textOf(element)}</script>` : '';
  });
  return tags.join('');
}

const attributes = (list: Element['attrs']) =>
  list.map(({ name, value }) => ` ${name}="${escapeAttribute(value)}"`).join('');

function skeleton(children: Box['children'], page: Outline, depth: number): string {
  const parts = children.map((child) => {
    if (typeof child === 'number') return holding('span', '', { from: child, to: child + 1 }, page);
    const { tagName, attrs } = child.element;
    const scored = attributes(attrs.filter(({ name }) => SCORED_ATTRIBUTES.has(name)));
    const single = child.children.length === 1 && typeof child.children[0] === 'number';
    if (depth > MOST_DEPTH) return skeleton(child.children, page, depth + 1);
    if (single && HOLDS_TEXT.test(tagName)) return holding(tagName, scored, child, page);
    const item = ITEMS[tagName];
    const inner =
      item && isPlain(child, page) ? holding(item, '', child, page) : skeleton(child.children, page, depth + 1);
    return `<${tagName}${scored}>${inner}</${tagName}>`;
  });
  return parts.join('');
}

/** A list or a row with no layout inside: it is kept or dropped whole, so one item stands for all. */
function isPlain({ children, from, to, element }: Box, { blocks }: Outline) {
  const isBare = (child: Box | number): boolean =>
    typeof child === 'number' ||
    (!/^(div|table|section|article|h\d)$/.test(child.element.tagName) && child.children.every(isBare));
  return element.tagName === 'tr' ? blocks.slice(from, to).every(({ row }) => row) : children.every(isBare);
}

/** An element with the text of some blocks, whose range it names in `n`. */
function holding(tag: string, attributes: string, { from, to }: Pick<Box, 'from' | 'to'>, { blocks }: Outline) {
  const part = blocks.slice(from, to);
  const inLinks = escapeText(part.map(({ text, linked }) => text.slice(0, linked)).join(''));
  const plain = escapeText(part.map(({ text, linked }) => text.slice(linked)).join(' '));
  return `<${tag}${attributes} n=${from}-${to}>${inLinks && `<a>${inLinks}</a>`}${plain}</${tag}>`;
}
