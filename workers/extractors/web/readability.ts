import { Readability } from '@mozilla/readability';
import { escapeAttribute, escapeText } from 'entities';
import { JSDOM, VirtualConsole } from 'jsdom';
import { attribute, type Element, elements, type ParentNode, textOf } from './html.js';
import type { Box, Outline } from './outline.js';

/** Readability's time grows faster than a page does, and on so long a page the text is the article anyway. */
const MOST_BLOCKS = 8000;
const MOST_DEPTH = 80;
const SCORED_ATTRIBUTES = new Set(['class', 'id', 'role', 'itemprop', 'summary', 'aria-modal']);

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
  const spans = Array.from(article?.content?.querySelectorAll('span') ?? []);
  return { title: article?.title || title, kept: new Set(spans.map((span) => Number(span.getAttribute('n')))) };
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
    if (typeof child === 'number') {
      const { text = '', linked = 0 } = page.blocks[child] ?? {};
      const link = linked ? `<a>${escapeText(text.slice(0, linked))}</a>` : '';
      return `<span n=${child}>${link}${escapeText(text.slice(linked))}</span>`;
    }
    const inner = skeleton(child.children, page, depth + 1);
    if (depth > MOST_DEPTH) return inner;
    const { tagName, attrs } = child.element;
    return `<${tagName}${attributes(attrs.filter(({ name }) => SCORED_ATTRIBUTES.has(name)))}>${inner}</${tagName}>`;
  });
  return parts.join('');
}
