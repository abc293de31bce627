import TurndownService from 'turndown';

/** As much of the DOM as the rules use. */
export interface Element {
  nodeName: string;
  textContent: string;
  innerHTML: string;
  parentNode: Element | null;
  previousSibling: Element | null;
  nextSibling: Element | null;
  children: ArrayLike<Element>;
  rows: ArrayLike<Element>;
  getAttribute(name: string): string | null;
  closest(selector: string): Element | null;
}

type Rule = [applies: (node: Element) => unknown, replacement: (content: string, node: Element) => string];

export const named =
  (...names: string[]) =>
  (node: Element) =>
    names.includes(node.nodeName.toLowerCase());

const styled = (node: Element, style: RegExp) => style.test(node.getAttribute('style') ?? '');
const isBold = (node: Element) =>
  named('b', 'strong')(node) || (named('span')(node) && styled(node, /font-weight:\s*(bold|[6-9]00)/));
const isItalic = (node: Element) =>
  named('i', 'em', 'u')(node) || (named('span')(node) && styled(node, /font-style:\s*italic/));
const isStruck = named('s', 'strike', 'del');

/** Escapes only what would change its meaning: assistants read this text as it is. */
export const escapeText = (text: string) =>
  text
    .replace(/[\\*`$~]|(?<![\p{L}\d])_|_(?![\p{L}\d])|<(?=[a-z/!?])|&(?=#?\w+;)/giu, '\\$&')
    .replace(/^([-+](?=\s|$)|-(?=-)|#(?=#*(\s|$))|>|=(?==*\s*$)|\[(?=[^\]]*\]:))/, '\\$1')
    .replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2');

const LETTER = /[\p{L}\d]/u;
const edgeOf = (node: Element | null, at: 0 | -1) =>
  (node && !named('br', 'div', 'p')(node) && node.textContent.at(at)) || '';

/** Markdown has no emphasis across lines, nor between a letter outside it and a sign inside. */
const emphasis = (is: (node: Element) => boolean, mark: string): Rule => [
  is,
  (content, node) => {
    for (let outer = node.parentNode; outer?.parentNode; outer = outer.parentNode) if (is(outer)) return content;
    const clings = (outside: Element | null, at: 0 | -1) =>
      LETTER.test(edgeOf(outside, at === 0 ? -1 : 0)) && !/[\p{L}\d\s]/u.test(edgeOf(node, at));
    if (clings(node.previousSibling, 0) || clings(node.nextSibling, -1)) return content;
    return content.replace(/^(?!\|)((?:\s|[-*>] |#+ |\d+\. )*)(\S(?:.*\S)?)/gm, `$1${mark}$2${mark}`);
  },
];

const PLAIN = '0123456789+-−=()n';

/** With no mark at all, ten cubed would read as 103. */
const script = (name: string, small: string, mark: string): Rule => [
  named(name),
  (content, { textContent }) => {
    const letters = [...textContent.trim()].map((letter) => small[PLAIN.indexOf(letter)]);
    return letters.every(Boolean) ? letters.join('') : `${mark}(${content})`;
  },
];

const CELL_END = '\ufdd2';
const isGrid = (table: Element | null) =>
  table && table.rows.length > 1 && Array.from(table.rows).some((row) => row.children.length > 1);
const inGrid =
  (...names: string[]) =>
  (node: Element) =>
    named(...names)(node) && isGrid(node.closest('table'));

/** A table of one row or one column is only layout, and becomes paragraphs. */
const TABLES: Rule[] = [
  [
    inGrid('td', 'th'),
    (content) =>
      content
        .trim()
        .replace(/[\s\ufdd2]+/g, ' ')
        .replaceAll('|', '\\|') + CELL_END,
  ],
  [inGrid('tr'), (content) => `\n${content.replaceAll('\n', '')}\n`],
  [inGrid('thead', 'tbody', 'tfoot'), (content) => content],
  [
    inGrid('table'),
    (content) => {
      const rows = content
        .split('\n')
        .filter(Boolean)
        .map((row) => row.replace(/\ufdd2$/, '').split(CELL_END));
      const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
      const [head = [], ...body] = rows;
      const lines = [Array.from({ length: width }, (_, at) => head[at] ?? ''), Array(width).fill('---'), ...body];
      return `\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n\n`;
    },
  ],
];

const RULES: Rule[] = [
  emphasis(isBold, '**'),
  emphasis(isItalic, '*'),
  emphasis(isStruck, '~~'),
  script('sup', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ', '^'),
  script('sub', '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ', '\\_'),
  [named('rt'), (content) => `(${content})`],
  [named('rp', 'title', 'button', 'svg', 'iframe'), () => ''],
  ...TABLES,
];

/** A converter of HTML to GitHub's Markdown. The rules given come before its own. */
export function converter(rules: Rule[]) {
  const service = new TurndownService({
    headingStyle: 'atx',
    hr: '---',
    bulletListMarker: '-',
    // An empty cell still holds its place.
    blankReplacement: (_, node) =>
      inGrid('td', 'th')(node as never) ? CELL_END : (node as { isBlock?: boolean }).isBlock ? '\n\n' : '',
  });
  service.escape = escapeText;
  [...rules, ...RULES].reverse().forEach(([applies, replacement], index) => {
    service.addRule(String(index), { filter: applies as never, replacement: replacement as never });
  });
  return (html: string) => service.turndown(html);
}
