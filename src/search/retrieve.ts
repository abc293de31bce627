import type { Caller } from '../access/caller.js';
import type { SearchServices } from './engine.js';
import { type Candidate, type Filter, type Probe, weightOf } from './engines/contract.js';
import type { Query } from './query.js';
import { type Narrowing, reachOf } from './reach.js';
import { loadSheets, type Wanted } from './sheets.js';
import { ensureIndex } from './stamp.js';
import { resolveTerms } from './terms.js';

const CANDIDATES_PER_PAGE = 5;
const STARTS_PER_PAGE = 8;
/** How much a probe counts when it is on a candidate's page, but in another chunk. */
const ELSEWHERE = 0.5;

const keyOf = ({ memoryId, itemId, page }: Omit<Wanted, 'starts'>) => itemId ?? `${memoryId} ${page}`;

/** The pages and items with the best candidates. Copies of a chunk wait behind everything else. */
function bestPages(candidates: Candidate[], probes: Probe[], count: number): Wanted[] {
  const pages = new Map<string, Wanted & { best: number; matched: number; copy: boolean }>();
  const seen = new Set<number>();
  for (const { memoryId, itemId, page, start, digest, matched } of candidates) {
    const key = keyOf({ memoryId, itemId, page });
    const entry = pages.get(key) ?? {
      memoryId,
      itemId,
      page,
      starts: [],
      best: matched,
      matched,
      copy: seen.has(digest),
    };
    if (entry.starts.length < STARTS_PER_PAGE) entry.starts.push(start);
    entry.matched |= matched;
    pages.set(key, entry);
    seen.add(digest);
  }
  return [...pages.values()]
    .map((page) => ({
      page,
      score: weightOf(page.best, probes) + ELSEWHERE * weightOf(page.matched & ~page.best, probes),
    }))
    .sort((a, b) => Number(a.page.copy) - Number(b.page.copy) || b.score - a.score)
    .slice(0, count)
    .map(({ page }) => page);
}

/** Adds the facing edge of the pages before and after, for wording that runs over a page break. */
function withNeighbours(wanted: Wanted[]): Wanted[] {
  const all = new Map(wanted.map((entry) => [keyOf(entry), entry]));
  for (const { memoryId, itemId, page } of wanted) {
    for (const step of itemId ? [] : [-1, 1]) {
      const place = { memoryId, page: page + step };
      const starts = all.get(keyOf(place))?.starts ?? [];
      all.set(keyOf(place), { ...place, starts: [...starts, step > 0 ? 0 : Number.POSITIVE_INFINITY] });
    }
  }
  return [...all.values()];
}

async function findPages(services: SearchServices, filter: Filter, query: Query, count: number) {
  const { terms, probes } = await resolveTerms(services, filter, query);
  const candidates = probes.length ? await services.engine.find(filter, probes, count * CANDIDATES_PER_PAGE) : [];
  return { terms, wanted: bestPages(candidates, probes, count) };
}

/** The query's terms, and the text of the `count` pages and items in the caller's scope that have most of them. */
export async function retrieve(
  services: SearchServices,
  caller: Caller,
  query: Query,
  within: Narrowing,
  count: number,
) {
  const { db } = services;
  const filter = query.tokens.length ? await reachOf(db, caller, within) : undefined;
  if (!filter) return { terms: [], sheets: [] };
  let found = await findPages(services, filter, query, count);
  // "Nothing" is believed only from an engine that is up and has not been wiped.
  if (!found.wanted.length && (await ensureIndex(services))) found = await findPages(services, filter, query, count);
  const wanted = query.phrases.length ? withNeighbours(found.wanted) : found.wanted;
  return { terms: found.terms, sheets: await loadSheets(db, caller, wanted) };
}
