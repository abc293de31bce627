import type { Tables } from '../platform/database/database.js';
import type { Cue } from './page.js';
import type { Span } from './window.js';

export interface Citation {
  /** Ready to print. */
  label: string;
  page: number | null;
  printedPage?: string;
  seconds?: number;
  /** The source's own address, at the spot. */
  url?: string;
  /** Lembra's reader, at the passage. */
  link: string;
}

/** The columns that a citation needs of `memories` and of `pages`. */
export const CITED_MEMORY = [
  'memories.title',
  'memories.source',
  'memories.url',
  'memories.first_printed_page',
] as const;
export const CITED_PAGE = [
  'pages.number',
  'pages.label',
  'pages.heading',
  'pages.anchor',
  'pages.cues',
  'pages.text',
] as const;

export type CitedMemory = Pick<Tables['memories'], 'title' | 'source' | 'url' | 'first_printed_page'>;
export type CitedPage = Omit<Tables['pages'], 'memory_id' | 'revision'>;

interface Spot {
  /** A passage's address or an item's id. */
  id: string;
  page?: CitedPage;
  span?: Span;
  /** False for a caller who may not read the source's own words: its headings and text fragments are among them. */
  quotes: boolean;
}

export function cite(publicUrl: string, memory: CitedMemory, { id, page, span, quotes }: Spot): Citation {
  const link = `${publicUrl}/r/${id}`;
  if (!page) return { label: memory.title, page: null, url: memory.url ?? undefined, link };
  const printed = printedPage(memory, page);
  const seconds = page.cues ? secondAt(JSON.parse(page.cues), span?.start ?? 0) : undefined;
  const citation = { page: page.number, printedPage: printed, seconds, link };
  const at = (place: string | null, url?: string) => ({
    label: place && place !== memory.title ? `${memory.title}, ${place}` : memory.title,
    ...citation,
    url,
  });
  const url = memory.url ?? undefined;
  if (seconds !== undefined) return at(timestamp(seconds), url && atSecond(url, seconds));
  if (memory.source === 'slides') return at(`slide ${page.number}`, url);
  const numbered = `p. ${printed ?? page.number}`;
  if (memory.source === 'pdf') return at(numbered, url && `${url}#page=${page.number}`);
  const heading = quotes ? page.heading : null;
  if (memory.source !== 'web') return at(heading ?? numbered, url);
  return at(heading, url && quotes ? url + fragment(page, span) : url);
}

export function printedPage(
  memory: Pick<CitedMemory, 'first_printed_page'>,
  page: Pick<CitedPage, 'number' | 'label'>,
) {
  const corrected = memory.first_printed_page === null ? 0 : page.number - memory.first_printed_page + 1;
  const label = corrected > 0 ? String(corrected) : page.label;
  return label && label !== String(page.number) ? label : undefined;
}

const secondAt = (cues: Cue[], offset: number) => (cues.findLast(([start]) => start <= offset) ?? cues[0])?.[1];

function timestamp(seconds: number) {
  const two = (value: number) => String(Math.floor(value)).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(seconds % 60)}`;
}

function atSecond(video: string, seconds: number) {
  const url = new URL(video);
  url.searchParams.set('t', String(Math.floor(seconds)));
  return url.href;
}

const FRAGMENT_WORDS = 4;

/**
 * A text fragment from the passage's first words to its last. Each end must lie within one block of the page, and
 * the heading's anchor goes before it, for a browser that cannot find the words.
 */
function fragment(page: CitedPage, span?: Span) {
  const anchor = `#${encodeURIComponent(page.anchor?.toWellFormed() ?? '')}`;
  const lines = span
    ? page.text
        .slice(span.start, span.end)
        .trim()
        .split(/\s*[\n\t]\s*/)
    : [];
  const [first, last] = [lines[0]?.split(' '), lines.at(-1)?.split(' ')];
  if (!first?.[0] || !last) return page.anchor ? anchor : '';
  const short = lines.length === 1 && first.length <= 2 * FRAGMENT_WORDS;
  const ends = short ? [first] : [first.slice(0, FRAGMENT_WORDS), last.slice(-FRAGMENT_WORDS)];
  // A script without spaces makes a whole paragraph one "word".
  const [opening = '', closing] = ends.map((words) => words.join(' '));
  const terms = closing ? [opening.slice(0, 60), closing.slice(-60)] : [opening.slice(0, 120)];
  const encode = (term: string) => encodeURIComponent(term.toWellFormed()).replaceAll('-', '%2D');
  return `${anchor}:~:text=${terms.map(encode).join(',')}`;
}
