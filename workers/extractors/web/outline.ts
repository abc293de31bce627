import { clean } from '../clean.js';
import type { Block } from '../sections.js';
import { attribute, type Element, elements, type ParentNode, textOf } from './html.js';
import { leftOut } from './visibility.js';

const BLOCK_TAGS = new Set(
  `address article aside blockquote body caption center dd details dir div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p pre section summary table tbody td tfoot th thead tr ul`.split(
    /\s+/,
  ),
);
/** Where the source wraps a line of Chinese or Japanese, there is no space. */
const WRAP_IN_UNSPACED =
  /(?<=[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff5e])[ \t]*\n\s*(?=[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff5e])/g;
const LONGEST_CELL = 1000;

export interface TextBlock extends Block {
  /** How many of its characters are in links. */
  linked: number;
  /** 1 to 6 for a heading. */
  level?: number;
  /** The table row of which it is a whole cell. */
  row?: object;
}

/** A block-level element that holds text: the blocks `from` up to `to`. */
export interface Box {
  element: Element;
  from: number;
  to: number;
  /** Boxes, and the indexes of blocks. */
  children: (Box | number)[];
}

export interface Outline {
  blocks: TextBlock[];
  boxes: Box[];
  top: Box['children'];
}

interface Context {
  children: Box['children'];
  level?: number;
  inLink?: boolean;
  preformatted?: boolean;
}

/** A document's text block by block, since `textContent` glues the last word of one to the first of the next. */
export function outline(root: ParentNode, reveal = false): Outline {
  const isLeftOut = leftOut(root, reveal);
  const found: Outline = { blocks: [], boxes: [], top: [] };
  let run = { text: '', linked: 0, hasOwnWords: false };
  let anchor: string | undefined;
  let started = false;

  function write(text: string, { inLink, preformatted }: Context) {
    const spaced = preformatted ? text : text.replace(WRAP_IN_UNSPACED, '').replace(/[^\S\ufeff]+/g, ' ');
    run.text += spaced;
    started ||= spaced.trim() !== '';
    if (inLink) run.linked += spaced.length;
    else run.hasOwnWords ||= /[\p{L}\p{N}]/u.test(spaced);
  }

  function flush({ children, level, preformatted }: Context) {
    const text = started ? tidy(run.text, level, preformatted) : '';
    if (text) {
      children.push(found.blocks.length);
      const linked = run.linked && !run.hasOwnWords ? text.length : Math.min(run.linked, text.length);
      found.blocks.push({ text, linked, level, heading: Boolean(level), anchor });
      anchor = undefined;
    }
    [run, started] = [{ text: '', linked: 0, hasOwnWords: false }, false];
  }

  function visit(parent: ParentNode, context: Context) {
    for (const node of parent.childNodes) {
      if ('value' in node) write(node.value, context);
      else if ('tagName' in node) enter(node, context);
    }
  }

  function enter(element: Element, context: Context) {
    const { tagName } = element;
    const formula = formulaOf(element);
    if (formula !== undefined) return write(formula, context);
    // A button may hold a heading, a question that unfolds, or some words of a sentence.
    const isControl = tagName === 'button' && !context.level && !started && textOf(element).trim().length < 25;
    if (isControl || isLeftOut(element)) return;
    const isBlock = BLOCK_TAGS.has(tagName);
    if (isBlock) flush(context);
    // A heading is reached by its own id, or else by the nearest before its words or within them.
    const id = attribute(element, 'id') ?? (tagName === 'a' ? attribute(element, 'name') : undefined);
    if (id && (context.level ? !anchor : !started)) anchor = id;
    if (tagName === 'br') run.text += '\n';
    else if (isBlock) enterBox(element, context);
    else visit(element, tagName === 'a' && attribute(element, 'href') ? { ...context, inLink: true } : context);
  }

  function enterBox(element: Element, outer: Context) {
    const { tagName } = element;
    const box: Box = { element, from: found.blocks.length, to: 0, children: [] };
    const level = /^h\d$/.test(tagName) ? Number(tagName[1]) : outer.level;
    const context = { ...outer, children: box.children, level, preformatted: outer.preformatted || tagName === 'pre' };
    visit(element, context);
    flush(context);
    box.to = found.blocks.length;
    if (box.to === box.from) return;
    outer.children.push(box);
    found.boxes.push(box);
    const only = box.to === box.from + 1 && found.blocks[box.from];
    if (only && /^t[dh]$/.test(tagName) && !only.level && only.text.length < LONGEST_CELL) only.row ??= outer.children;
  }

  visit(root, { children: found.top });
  return found;
}

function tidy(raw: string, level?: number, preformatted?: boolean) {
  const text = clean(raw);
  if (level)
    return text
      .replace(/\s+/g, ' ')
      .replace(/^ ?[#¶] |(?: #|¶|🔗) ?$/gu, '')
      .trim();
  const lines = text.split('\n').map((line) => (preformatted ? line.trimEnd() : line.replace(/ {2,}/g, ' ').trim()));
  return lines.filter(Boolean).join('\n');
}

/** A formula as its author typed it in TeX, where the page keeps that. */
function formulaOf(element: Element) {
  if (element.tagName === 'script' && attribute(element, 'type')?.startsWith('math/tex')) return textOf(element);
  if (element.tagName !== 'math') return undefined;
  const [annotation] = elements(element, ['annotation']);
  const tex = annotation ? textOf(annotation) : (attribute(element, 'alttext') ?? textOf(element));
  return tex.trim().replace(/^\{\\(?:display|text)style (.*)\}$/s, '$1');
}

/** Puts the cells of a row on one line, parted by tabs. */
export function joinRows(blocks: TextBlock[]): Block[] {
  const joined: TextBlock[] = [];
  for (const block of blocks) {
    const last = joined.at(-1);
    if (block.row && last?.row === block.row) last.text += `\t${block.text}`;
    else joined.push({ ...block });
  }
  return joined;
}
