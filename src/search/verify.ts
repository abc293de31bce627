import type { Caller } from '../access/caller.js';
import type { Citation } from '../library/citation.js';
import type { SearchServices } from './engine.js';
import { search } from './search.js';

export interface Verification {
  verdict: 'exact' | 'approximate' | 'absent';
  memoryId?: string;
  text?: string;
  citation?: Citation;
}

export async function verifyQuotation(
  services: SearchServices,
  caller: Caller,
  { text, memoryId }: { text: string; memoryId?: string },
): Promise<Verification> {
  const [hit] = await search(services, caller, { query: text, memoryId, limit: 1 });
  if (!hit) return { verdict: 'absent' };
  return { verdict: 'approximate', memoryId: hit.memoryId, text: hit.text, citation: hit.citation };
}
