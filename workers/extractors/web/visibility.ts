import { attribute, type Element, elements, type ParentNode, textOf } from './html.js';

const words = (list: string) => new Set(list.split(' '));
const NOT_TEXT = words(
  'head title script style template svg canvas iframe object embed video audio map select textarea datalist nav dialog rt rp noembed noframes',
);
const STRUCK = words('del s strike');
/** Controls that sit among the words: a heading's "[edit]" and "¶", a listing's line numbers. */
const CONTROL =
  /(?:^|\s)(?:mw-editsection|mw-jump-link|mw-cite-backlink|headerlink|sr-only|visually-?hidden|screen-reader-text|linenos?|skip-link|MathJax_Preview)(?:\s|$)/;
const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const STRIKING = /text-decoration[\w-]*\s*:[^;]*line-through/i;

/**
 * Tells the elements whose text is left out: what a reader does not see, and struck-out wording, which on a law
 * site is repealed. With `reveal`, what only a script would show is kept.
 */
export function leftOut(root: ParentNode, reveal: boolean): (element: Element) => boolean {
  const struck = struckSelectors(root);
  return (element) => {
    const { tagName, attrs } = element;
    if (NOT_TEXT.has(tagName) || STRUCK.has(tagName) || (tagName === 'noscript' && !reveal)) return true;
    if (!attrs.length || tagName === 'html' || tagName === 'body') return false;
    const [style = '', classes = '', id] = ['style', 'class', 'id'].map((name) => attribute(element, name));
    if (STRIKING.test(style) || CONTROL.test(classes) || attribute(element, 'epub:type') === 'pagebreak') return true;
    if (struck.size) {
      const selectors = [`#${id}`, ...classes.split(/\s+/).map((name) => `.${name}`)];
      if (selectors.some((selector) => struck.has(selector) || struck.has(tagName + selector))) return true;
    }
    // Wikipedia hides a formula behind a picture of it, and React streams a page's text in hidden parts.
    if (reveal || classes.includes('mathml') || id?.startsWith('S:')) return false;
    const hidden = attribute(element, 'hidden') ?? 'until-found';
    return hidden !== 'until-found' || HIDING.test(style) || attribute(element, 'aria-hidden') === 'true';
  };
}

/** The simple selectors, such as `span.revoked`, that the page's own style sheets strike out. */
function struckSelectors(root: ParentNode) {
  const rules = elements(root, ['style'])
    .map(textOf)
    .filter((sheet) => sheet.includes('line-through'))
    .flatMap((sheet) => sheet.replace(/\/\*.*?(\*\/|$)|<!--/gs, '').split('}'))
    .map((rule) => rule.split('{').slice(-2));
  const selectors = rules.flatMap(([list = '', body = '']) => (STRIKING.test(body) ? list.split(',') : []));
  return new Set(selectors.map((selector) => selector.trim()));
}
