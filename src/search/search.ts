import type { Caller } from '../access/caller.js';
import type { DataType } from '../access/scope.js';
import type { Citation } from '../library/citation.js';
import type { SourceKind } from '../platform/database/tables/library.js';
import type { SearchServices } from './engine.js';
import { parseQuery } from './query.js';
import type { Excerpt } from './ranking/excerpts.js';
import { rank } from './ranking/rank.js';
import type { Narrowing } from './reach.js';
import { retrieve } from './retrieve.js';
import { locate } from './sheets.js';

/** How many more pages than results are ranked, at the least. */
const SPARE_PAGES = 4;

export interface SearchRequest extends Narrowing {
  query: string;
  limit: number;
  /** Takes the last word as a prefix, and fills `marks`. */
  asYouType?: boolean;
}

export interface Hit {
  /** A passage's address or an item's id. */
  id: string;
  memoryId: string;
  title: string;
  source: SourceKind;
  type: DataType;
  text: string;
  citation: Citation;
  /** Where the query's words stand in `text`. */
  marks?: [start: number, end: number][];
}

function marksOf({ reading: { tokens, sentences }, start, end }: Excerpt, joined: number) {
  const marks: [number, number][] = [];
  for (const { at, found } of sentences.flatMap(({ occurrences }) => occurrences)) {
    const [first, last] = [tokens[at], tokens[found & joined && tokens[at]?.joined ? at + 1 : at]];
    if (!found || !first || !last || first.start < start || last.end > end) continue;
    const open = marks.at(-1);
    if (open && first.start - start <= open[1]) open[1] = Math.max(open[1], last.end - start);
    else marks.push([first.start - start, last.end - start]);
  }
  return marks;
}

/** The best excerpts of what the caller may read, each with its citation. */
export async function search(services: SearchServices, caller: Caller, request: SearchRequest): Promise<Hit[]> {
  const { limit, asYouType } = request;
  const query = parseQuery(request.query, asYouType);
  const { terms, sheets } = await retrieve(services, caller, query, request, Math.max(limit, 8) + SPARE_PAGES);
  const joined = terms.reduce((mask, term, index) => mask | (Number(term.joined) << index), 0);
  return rank(sheets, terms, query, limit).map((excerpt) => {
    const { reading, start, end } = excerpt;
    const { memory, type, text } = reading.sheet;
    return {
      ...locate(services.settings.publicUrl, caller, reading.sheet, { start, end }),
      memoryId: memory.id,
      title: memory.title,
      source: memory.source,
      type,
      text: text.slice(start, end),
      ...(asYouType && { marks: marksOf(excerpt, joined) }),
    };
  });
}
