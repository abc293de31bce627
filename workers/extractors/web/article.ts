import { attribute } from './html.js';
import type { Box, Outline, TextBlock } from './outline.js';

const CLUTTER_ROLE = /^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog|menu|menubar)$/;
const CLUTTER_NAME =
  /(?:^|[\s_-])(?:comments?|coment[áa]rios?|respond|disqus|sidebar|footer|rodape|menu|nav|navbar|navbox|navigation|navheader|navfooter|breadcrumbs?|toc|share|sharing|sharedaddy|social|related|relacionad[ao]s|newsletter|subscribe|signup|cookies?|consent|gdpr|promo|ads?|advert\w*|publicidade|sponsor\w*|banner|masthead|popup|modal|pagination|catlinks|printfooter|noprint)(?:$|[\s_-])/i;
/** With less of the page's prose than this, Readability has taken a part of the article for the whole. */
const ENOUGH = 0.6;

const prose = (block?: TextBlock) => (block ? block.text.length - block.linked : 0);

/**
 * The article's blocks. Readability finds where it is, but drops headings, lists, tables and whole sibling sections
 * that a student needs. So whatever lies in the article's stretch of the page is put back, unless it is clutter.
 */
export function articleBlocks({ blocks, boxes }: Outline, kept: Set<number>): TextBlock[] {
  const total = sums(blocks.map(prose));
  const keptProse = sums(blocks.map((block, i) => (kept.has(i) ? prose(block) : 0)));
  const page = { from: 0, to: blocks.length };
  const clutter = new Uint8Array(blocks.length);
  const never = new Uint8Array(blocks.length);
  for (const box of boxes) {
    // A wrapper named "with-sidebar" is no sidebar.
    const isWrapper = keptProse(box) > keptProse(page) / 2 || (!kept.size && total(box) > total(page) / 2);
    if (isWrapper || !isClutter(box)) continue;
    clutter.fill(1, box.from, box.to);
    if (/^(comments|respond|commentform)$/.test(attribute(box.element, 'id') ?? '')) never.fill(1, box.from, box.to);
  }
  const content = sums(blocks.map((block, i) => (clutter[i] ? 0 : prose(block))));
  const landmarks = boxes.filter(isLandmark);
  const enough = keptProse(page) >= ENOUGH * content(page) && kept.size > 0;
  const measure = enough ? keptProse : content;
  // Boxes come innermost first.
  const { from, to } =
    landmarks.find((box) => measure(box) > 0.8 * measure(page)) ?? (enough ? stretch(blocks, kept) : page);
  const chosen = blocks.map((block, i) => {
    if (never[i] || isMenu(block)) return false;
    if (kept.has(i)) return true;
    if (i < from || i >= to || clutter[i]) return false;
    return Boolean(block.level || block.row) || block.linked < 0.7 * block.text.length;
  });
  return withoutEmptyHeadings(blocks, chosen);
}

/** Adds up any range of `values` at once. */
function sums(values: number[]) {
  const running = [0];
  for (const value of values) running.push((running.at(-1) ?? 0) + value);
  return ({ from, to }: { from: number; to: number }) => (running[to] ?? 0) - (running[from] ?? 0);
}

function isClutter({ element }: Box) {
  const [role = '', classes = '', id = ''] = ['role', 'class', 'id'].map((name) => attribute(element, name));
  if (element.tagName === 'aside') return !/note|callout|admonition|tip|warning/i.test(`${role} ${classes}`);
  // A section's id is made from its heading, which may well be "Cookies" or "Comments".
  const named = /^(section|h\d)$/.test(element.tagName) || /\bsect/.test(classes) ? classes : `${classes} ${id}`;
  return /^(footer|form|menu)$/.test(element.tagName) || CLUTTER_ROLE.test(role) || CLUTTER_NAME.test(named);
}

const isLandmark = ({ element }: Box) =>
  element.tagName === 'article' || element.tagName === 'main' || attribute(element, 'role') === 'main';

/** From the first block kept, or the headings just above it, to the last. */
function stretch(blocks: TextBlock[], kept: Set<number>) {
  let from = blocks.findIndex((_, i) => kept.has(i));
  while (blocks[from - 1]?.level) from--;
  return { from, to: blocks.findLastIndex((_, i) => kept.has(i)) + 1 };
}

/** A row of links, such as `Home | Index | Next`. */
const isMenu = ({ text, linked }: TextBlock) =>
  linked === text.length && (text.match(/ [|·•] |\] \[/g)?.length ?? 0) > 2;

/** The chosen blocks, less the headings that have lost all that stood under them. */
function withoutEmptyHeadings(blocks: TextBlock[], chosen: boolean[]) {
  const isEmptied = (level: number, at: number) => {
    let next = at + 1;
    for (; next < blocks.length && (blocks[next]?.level ?? 7) > level; next++) if (chosen[next]) return false;
    return next > at + 1;
  };
  return blocks.filter(({ level }, i) => chosen[i] && !(level && isEmptied(level, i)));
}
