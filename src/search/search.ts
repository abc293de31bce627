import type { Caller } from '../access/caller.js';
import type { DataType } from '../access/scope.js';
import { formatPassage } from '../library/address.js';
import { CITED_MEMORY, CITED_PAGE, type Citation, cite } from '../library/citation.js';
import { readable, sees } from '../library/visibility.js';
import type { SourceKind } from '../platform/database/tables/library.js';
import { fold } from '../platform/fold.js';
import type { SearchServices } from './engine.js';

export interface SearchRequest {
  query: string;
  limit: number;
  memoryId?: string;
  collectionId?: string;
  types?: DataType[];
  sources?: SourceKind[];
  asYouType?: boolean;
}

export interface Hit {
  id: string;
  memoryId: string;
  title: string;
  source: SourceKind;
  type: DataType;
  text: string;
  citation: Citation;
  marks?: [start: number, end: number][];
}

export async function search({ db, settings }: SearchServices, caller: Caller, request: SearchRequest): Promise<Hit[]> {
  if (!sees(caller, 'content')) return [];
  const pages = await db
    .selectFrom('memories')
    .innerJoin('pages', (join) => join.onRef('memory_id', '=', 'id').onRef('pages.revision', '=', 'memories.revision'))
    .select([...CITED_MEMORY, ...CITED_PAGE, 'memories.id', 'memories.revision'])
    .where(readable(db, caller))
    .execute();
  return pages
    .flatMap((page): Hit[] => {
      const start = fold(page.text).indexOf(fold(request.query));
      if (start < 0 || (request.memoryId ?? page.id) !== page.id) return [];
      const span = { start, end: Math.min(page.text.length, start + 600) };
      const id = formatPassage({ memoryId: page.id, revision: page.revision, page: page.number, ...span });
      const citation = cite(settings.publicUrl, page, { id, page, span, quotes: true });
      const text = page.text.slice(start, span.end);
      return [{ id, memoryId: page.id, title: page.title, source: page.source, type: 'content', text, citation }];
    })
    .slice(0, request.limit);
}
