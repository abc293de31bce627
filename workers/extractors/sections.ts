import type { Page } from '../../src/library/page.js';
import { wholeCharacter } from '../../src/platform/text.js';

export const SECTION_LENGTH = 1800;
export const HEADING_LENGTH = 200;

/** A paragraph, a list item, a table's row or a heading. */
export interface Block {
  text: string;
  heading?: boolean;
  anchor?: string;
}

const SENTENCE_END = String.raw`(?:[.!?…]["'”’»)\]]{0,2}|[。！？][」』]?)`;
/** Places to cut, best first. A full stop after a short word may end an abbreviation, as in "art." or "Dr.". */
const BREAKS = [
  /\n[ \t]*\n/g,
  new RegExp(String.raw`${SENTENCE_END}[ \t]*\n`, 'g'),
  new RegExp(String.raw`[^\s.]{4}${SENTENCE_END} (?=[^\p{Ll}\d])|[。！？](?![」』])`, 'gu'),
  /\n/g,
  new RegExp(`${SENTENCE_END} |[;:] `, 'g'),
  /, |[，、]/g,
  /\s/g,
];

/** Where the section that starts at `start` ends. With `allowed`, such places come before all others. */
export function sectionEnd(text: string, start: number, allowed?: (offset: number) => boolean): number {
  if (text.length - start <= SECTION_LENGTH) return text.length;
  const earliest = start + SECTION_LENGTH / 3;
  const window = text.slice(earliest, start + SECTION_LENGTH);
  for (const pattern of BREAKS) {
    const ends = Array.from(window.matchAll(pattern), (match) => earliest + match.index + match[0].length);
    const end = allowed ? ends.findLast(allowed) : ends.at(-1);
    if (end) return end;
  }
  if (allowed) return sectionEnd(text, start);
  return wholeCharacter(text, start + SECTION_LENGTH);
}

/** Flowing text, in pieces no longer than a section. */
export function cut(text: string): string[] {
  const pieces = [];
  for (let start = 0; start < text.length; ) {
    const end = sectionEnd(text, start);
    pieces.push(text.slice(start, end).trim());
    start = end;
  }
  return pieces.filter(Boolean);
}

/** A heading opens a section, and names all up to the next. Headings in a row share one, named by the last. */
export function sections(blocks: Block[]): Page[] {
  const runs: { lines: string[]; hasBody?: boolean; heading?: string; anchor?: string }[] = [];
  for (const { text, heading, anchor } of blocks) {
    const opens = heading && text.length <= HEADING_LENGTH;
    let run = runs.at(-1);
    if (!run || (opens && run.hasBody)) {
      run = { lines: [] };
      runs.push(run);
    }
    run.lines.push(text);
    Object.assign(run, opens ? { heading: text, anchor: anchor ?? run.anchor } : { hasBody: true });
  }
  return runs.flatMap(({ lines, heading, anchor }) => cut(lines.join('\n')).map((text) => ({ text, heading, anchor })));
}
