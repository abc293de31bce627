import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from 'parse5';
import { LembraError } from '../../../src/platform/errors.js';
import { MAX_NESTING } from '../../../src/platform/limits.js';

export type Element = DefaultTreeAdapterTypes.Element;
export type ParentNode = DefaultTreeAdapterTypes.ParentNode;

const SELF_CLOSED = /<(a|span|title|script|style|textarea|iframe|s|del|strike|div|h[1-6])(\s[^<>]*)?\/>/gi;

/** Parses as a browser does, but runs and loads nothing. With `noscript`, that element's content is markup. */
export function parseHtml(html: string, noscript = false): ParentNode {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    // The parser's time grows with the square of the depth.
    onItemPush() {
      if (++depth <= MAX_NESTING) return;
      throw new LembraError('resource_limit', `This document nests its elements more than ${MAX_NESTING} deep.`);
    },
    onItemPop() {
      depth--;
    },
  };
  // In XHTML `<title/>` is closed. In HTML it would swallow the rest of the file.
  const isXhtml = /^\s*<\?xml|\/1999\/xhtml/.test(html.slice(0, 1024));
  return parse(isXhtml ? html.replace(SELF_CLOSED, '<$1$2></$1>') : html, { treeAdapter, scriptingEnabled: !noscript });
}

export const attribute = ({ attrs }: Element, name: string) => attrs.find((each) => each.name === name)?.value;

export function elements(root: ParentNode, tags: string[], found: Element[] = []): Element[] {
  for (const node of root.childNodes) {
    if (!('tagName' in node)) continue;
    if (tags.includes(node.tagName)) found.push(node);
    if (node.tagName !== 'svg') elements(node, tags, found);
  }
  return found;
}

export const textOf = (root: ParentNode): string =>
  root.childNodes.map((node) => ('value' in node ? node.value : 'tagName' in node ? textOf(node) : '')).join('');
