import type { Span } from './window.js';

/** How much text around a passage tells it from the same words elsewhere. */
const SURROUNDINGS = 40;
/** How much of a page's opening stands for the page, for an item that marks no passage. */
const OPENING = 120;

const flatten = (text: string) => text.replace(/\s/g, ' ');

/**
 * Finds in a new edition the place that an item had in an old one: the same words, in the same surroundings if
 * possible, and nearest to where they were. Gives nothing if the words are gone.
 */
export function anchorFinder(newPages: string[]) {
  const pages = newPages.map(flatten);
  return (old: { page: number; text: string; span?: Span }): { page: number; span?: Span } | undefined => {
    const text = flatten(old.text);
    const { start, end } = old.span ?? { start: 0, end: Math.min(OPENING, text.length) };
    if (start === end) return old.page <= pages.length ? { page: old.page } : undefined;
    const nearest = [...pages.keys()].sort((a, b) => Math.abs(a + 1 - old.page) - Math.abs(b + 1 - old.page));
    for (const [lead, trail] of [
      [SURROUNDINGS, SURROUNDINGS],
      [SURROUNDINGS, 0],
      [0, SURROUNDINGS],
      [0, 0],
    ] as const) {
      const from = Math.max(0, start - lead);
      const needle = text.slice(from, end + trail);
      for (const index of nearest) {
        const at = pages[index]?.indexOf(needle) ?? -1;
        if (at >= 0) return { page: index + 1, span: old.span && { start: at + start - from, end: at + end - from } };
      }
    }
    return undefined;
  };
}
