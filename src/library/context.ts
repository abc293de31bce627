import type { Caller } from '../access/caller.js';
import { LembraError } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { formatPassage } from './address.js';
import { type CitedPage, cite } from './citation.js';
import { listItems } from './items.js';
import { cueAt, type Edition, neighbourPage, requirePage } from './pages.js';
import { requireAddress } from './passages.js';
import { requireMemory, requireType } from './visibility.js';
import { runBeside, type Span, windowAround } from './window.js';

const MOST_ITEMS = 50;

interface Opening {
  memoryId: string;
  page?: number;
  address?: string;
  seconds?: number;
}

async function locate(platform: Platform, caller: Caller, memory: Edition, { page = 1, address, seconds }: Opening) {
  const top = { revision: memory.revision, page, span: { start: 0, end: 0 } };
  if (seconds !== undefined) {
    const { page, offset } = await cueAt(platform.db, memory, seconds);
    return { ...top, page, span: { start: offset, end: offset } };
  }
  if (address === undefined) return top;
  const found = await requireAddress(platform, caller, address);
  if (found.memoryId !== memory.id) {
    throw new LembraError('not_found', 'That passage is not in this memory. Use the memory id that came with it.');
  }
  return { revision: found.revision ?? top.revision, page: found.page ?? 1, span: found.span ?? top.span };
}

/** One window of a page, with the items on that page and the addresses of the windows on either side. */
export async function openContext(platform: Platform, caller: Caller, opening: Opening) {
  const { db, settings } = platform;
  const memory = await requireMemory(db, caller, opening.memoryId);
  requireType(caller, 'content');
  const { revision, page: number, span: wanted } = await locate(platform, caller, memory, opening);
  const page = await requirePage(db, memory, number, revision);
  const span = windowAround(page.text, wanted);
  const addressOf = (on: CitedPage, run: Span) =>
    formatPassage({ memoryId: memory.id, revision, page: on.number, ...run });

  async function beside(side: 'before' | 'after') {
    const offset = side === 'before' ? span.start : span.end;
    if (offset > 0 && offset < page.text.length) return addressOf(page, runBeside(page.text, offset, side));
    const other = await neighbourPage(db, { id: memory.id, revision }, number, side);
    return other ? addressOf(other, runBeside(other.text, side === 'before' ? other.text.length : 0, side)) : null;
  }

  const id = addressOf(page, span);
  const at = { revision, page: number };
  return {
    id,
    memory,
    text: page.text.slice(span.start, span.end),
    citation: cite(settings.publicUrl, memory, { id, page, span, quotes: true }),
    unread: !page.text && (JSON.parse(memory.unread_pages) as number[]).includes(number),
    items: (await listItems(platform, caller, { memoryId: memory.id, at, limit: MOST_ITEMS })).items,
    previous: await beside('before'),
    next: await beside('after'),
  };
}
