import type { Caller } from '../access/caller.js';
import { LembraError } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { formatPassage, parseAddress } from './address.js';
import { type Citation, cite } from './citation.js';
import { requireItem } from './items.js';
import { pagesOf } from './pages.js';
import { requireMemory, requireType } from './visibility.js';
import type { Span } from './window.js';

type Place = Pick<Platform, 'db' | 'settings'>;

interface Addressed {
  id: string;
  memoryId: string;
  /** The passage, or the item's own text. */
  text: string;
  citation: Citation;
  itemId?: string;
  /** All null for an item on the memory as a whole. */
  revision: number | null;
  page: number | null;
  span: Span | null;
}

/** What an address points at, with the scope checked anew. Throws the reason if it cannot be read. */
export async function requireAddress(place: Place, caller: Caller, id: string): Promise<Addressed> {
  const address = parseAddress(id);
  const unknown = () => new LembraError('not_found', 'No such passage. Copy its id whole from a search result.');
  if (!address) throw unknown();
  if ('itemId' in address) {
    const { memoryId, text, citation, revision, page, span } = await requireItem(place, caller, address.itemId);
    return { id: address.itemId, itemId: address.itemId, memoryId, text, citation, revision, page, span };
  }
  const { memoryId, revision, start, end } = address;
  const memory = await requireMemory(place.db, caller, memoryId);
  requireType(caller, 'content');
  const page = await pagesOf(place.db, { id: memoryId, revision })
    .where('number', '=', address.page)
    .executeTakeFirst();
  if (!page || revision > memory.revision || end > page.text.length) throw unknown();
  const spot = { id: formatPassage(address), page, span: { start, end }, quotes: true };
  const citation = cite(place.settings.publicUrl, memory, spot);
  return {
    id: spot.id,
    memoryId,
    text: page.text.slice(start, end),
    citation,
    revision,
    page: page.number,
    span: spot.span,
  };
}

/** The same, but what is gone or out of scope is simply absent. */
export function readAddress(place: Place, caller: Caller, id: string) {
  return requireAddress(place, caller, id).catch((error) => {
    if (error instanceof LembraError && /^(not_found|scope_)/.test(error.code)) return undefined;
    throw error;
  });
}
