import { Readability } from '@mozilla/readability';
import { escapeText } from 'entities';
import { JSDOM, VirtualConsole } from 'jsdom';
import { attribute, elements, type ParentNode, textOf } from './html.js';
import type { Outline } from './outline.js';
import { attributes, skeleton } from './skeleton.js';

/** Readability's time grows faster than a page does, and on so long a page the text is the article anyway. */
const MOST_ELEMENTS = 5000;

// A window takes longer to make than a page takes to read, so all pages share one.
const parser = new new JSDOM('', { virtualConsole: new VirtualConsole() }).window.DOMParser();

/** The blocks that Readability takes for the article, and its title. */
export function readability(root: ParentNode, page: Outline): { title?: string; kept: Set<number> } {
  const whole = skeleton(page.top, page.blocks);
  const body = whole.split('</').length > MOST_ELEMENTS ? '' : whole;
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
