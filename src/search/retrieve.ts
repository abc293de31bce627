import type { Caller } from '../access/caller.js';
import type { SearchServices } from './engine.js';
import { type Candidate, type Filter, type Probe, weightOf } from './engines/contract.js';
import type { Query } from './query.js';
import { type Narrowing, reachOf } from './reach.js';
import { loadSheets, type Wanted } from './sheets.js';
import { ensureIndex } from './stamp.js';
import { resolveTerms } from './terms.js';

const CANDIDATES_PER_PAGE = 8;
const CLOSE_SHARE = 0.5;
const STARTS_PER_PAGE = 8;
/** How much a probe counts when it is on a candidate's page, but in another chunk. */
const ELSEWHERE = 0.5;

const keyOf = ({ memoryId, itemId, page }: Omit<Wanted, 'starts'>) => itemId ?? `${memoryId} ${page}`;

/** The pages and items of the candidates, best first. One that has only chunks which an earlier one has is a copy. */
function rankPages(candidates: Candidate[], probes: Probe[]) {
  const pages = new Map<string, Wanted & { best: number; matched: number; copy: boolean }>();
  const seen = new Set<number>();
  for (const { memoryId, itemId, page, start, digest, matched } of candidates) {
    const key = keyOf({ memoryId, itemId, page });
    const entry = pages.get(key) ?? { memoryId, itemId, page, starts: [], best: matched, matched, copy: !itemId };
    if (entry.starts.length < STARTS_PER_PAGE) entry.starts.push(start);
    entry.matched |= matched;
    entry.copy &&= seen.has(digest);
    pages.set(key, entry);
    if (!itemId) seen.add(digest);
  }
  const scoreOf = (best: number, matched: number) =>
    weightOf(best, probes) + ELSEWHERE * weightOf(matched & ~best, probes);
  return [...pages.values()]
    .map((page) => ({ page, score: scoreOf(page.best, page.matched) }))
    .sort((a, b) => b.score - a.score);
}

/** The best `count`, and twice as many where the others come close to the first. */
function choosePages(ranked: ReturnType<typeof rankPages>, count: number): Wanted[] {
  const close = CLOSE_SHARE * (ranked[0]?.score ?? 0);
  return ranked
    .filter(({ score }, index) => index < count || (index < 2 * count && score >= close))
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
  return { terms, ranked: rankPages(candidates, probes) };
}

/** The query's terms, and the text of the pages and items in the caller's scope that have most of them. */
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
  if (!found.ranked.length && (await ensureIndex(services))) found = await findPages(services, filter, query, count);
  const { terms, ranked } = found;
  const load = (wanted: Wanted[]) => loadSheets(db, caller, query.phrases.length ? withNeighbours(wanted) : wanted);
  const originals = choosePages(
    ranked.filter(({ page }) => !page.copy),
    count,
  );
  const sheets = await load(originals);
  // A memory that was just removed is still in the index, and must not hide the copies of its pages.
  const loaded = new Set(sheets.map(({ memory }) => memory.id));
  const rest = ranked.filter(
    ({ page }) => loaded.has(page.memoryId) || !originals.some(({ memoryId }) => memoryId === page.memoryId),
  );
  return { terms, sheets: rest.length === ranked.length ? sheets : await load(choosePages(rest, count)) };
}
