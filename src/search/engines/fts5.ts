import { sql } from 'kysely';
import { batches, type Database } from '../../platform/database/database.js';
import { digestOf } from '../analysis/digest.js';
import { candidateAt, type Engine, type Filter, formatPlace, isNarrowed, type Probe } from './contract.js';
import { bestRows } from './postings.js';

/** A row's id is its part's id times this, plus its place in the part. Row 0 is the stamp. */
const PART_ROWS = 2 ** 21;
/** How many postings a search reads in full. Commoner keys are read only where they meet others. */
const POSTINGS_BUDGET = 24_000;
/** A chunk seldom wins without one of the few rarest probes, so the others get a smaller budget. */
const LATER = { after: 3, budget: 6000 };
/** Up to this many memories are cheaper to name in the match than to test each row for. */
const FEW_MEMORIES = 8;
const ROWS_PER_WRITE = 2000;

/** Gives each owner lists of their own. A collision costs only candidates, since hits are loaded under the scope. */
const prefixOf = (ownerId: string) => digestOf(ownerId).toString(36).padStart(7, '0');
const anyOf = (tokens: string[]) => `("${tokens.join('" OR "')}")`;

/** A match, the probes that its rows have, and how many of them to read. */
type Reading = [match: string, mask: number, limit: number];

function plan(filter: Filter, probes: Probe[], limit: number): Reading[] {
  const prefix = prefixOf(filter.ownerId);
  const whole = !isNarrowed(filter);
  const readings: Reading[] = [];
  const rare: string[] = [];
  let [spent, common, commonMask] = [0, '', 0];
  for (const [index, { keys, frequency }] of probes.entries()) {
    const [match, mask] = [anyOf(keys.map((key) => prefix + key)), 1 << index];
    spent += frequency;
    const inFull = spent <= (whole && index >= LATER.after ? LATER.budget : POSTINGS_BUDGET);
    if (inFull) rare.push(match);
    // Under a filter the owner's frequencies say little: the rare keys may not occur at all.
    if (inFull || !whole) readings.push([match, mask, POSTINGS_BUDGET]);
    if (inFull || (!whole && frequency <= POSTINGS_BUDGET)) continue;
    if (rare.length) readings.push([`(${rare.join(' OR ')}) AND ${match}`, mask, POSTINGS_BUDGET]);
    common = common ? `${common} AND ${match}` : match;
    commonMask |= mask;
    readings.push([common, commonMask, limit]);
  }
  return readings;
}

export function fts5Engine(db: Database): Engine {
  /** Each reading's row ids. FTS5's own ranking is no use here, and costs ten times as much a row. */
  async function read({ memoryIds, types }: Filter, readings: Reading[]) {
    const few = memoryIds && memoryIds.length <= FEW_MEMORIES;
    const labels = [few ? memoryIds : undefined, types].flatMap((names) =>
      names ? ` AND ${anyOf(names.map((name) => `@${name}`))}` : [],
    );
    const wanted = readings.map(([match]) => match + labels.join(''));
    const inMemories =
      memoryIds && !few
        ? sql`and rowid / ${sql.lit(PART_ROWS)} in (
            select id from index_parts where memory_id in (select value from json_each(${JSON.stringify(memoryIds)})))`
        : sql``;
    const lists = wanted.map(
      (match, index) => sql`select (select group_concat(rowid) from (select rowid from index_chunks
        where index_chunks match ${match} ${inMemories} limit ${readings[index]?.[2]} + 0)) as ids`,
    );
    const { rows } = await sql<{ ids: string | null }>`${sql.join(lists, sql` union all `)}`.execute(db);
    return rows.map(({ ids }) => ids ?? '');
  }

  async function removeRows(first: number, end: number) {
    const some = sql`select rowid from index_chunks where rowid >= ${first} and rowid < ${end} limit ${ROWS_PER_WRITE}`;
    const removal = sql`delete from index_chunks where rowid in (${some})`;
    while (Number((await removal.execute(db)).numAffectedRows) === ROWS_PER_WRITE);
  }

  return {
    async find(filter, probes, limit) {
      const readings = plan(filter, probes, limit);
      const lists = (await read(filter, readings)).map((ids, index) => ({ ids, mask: readings[index]?.[1] ?? 0 }));
      const best = bestRows(lists, probes, limit);
      const { rows } = await sql<{ places: string }>`select json_group_array(json_array(value, c1)) as places
        from json_each(${JSON.stringify([...best.keys()])}) cross join index_chunks_content as content on content.id = value`.execute(
        db,
      );
      const places: [id: number, place: string][] = JSON.parse(rows[0]?.places ?? '[]');
      return places.map(([id, place]) => candidateAt(place, best.get(id) ?? 0));
    },

    async occurring(filter, keys) {
      const prefix = prefixOf(filter.ownerId);
      const lists = await read(
        filter,
        keys.map((key) => [anyOf([prefix + key]), 0, 1]),
      );
      return keys.filter((_, index) => lists[index]);
    },

    async add(parts) {
      const rows = parts.flatMap((part) =>
        part.chunks.map((chunk, index) => [
          part.id * PART_ROWS + index,
          `@${part.memoryId} @${part.type} `,
          prefixOf(part.ownerId),
          chunk.keys,
          formatPlace(part, chunk),
        ]),
      );
      for (const batch of batches(rows, ROWS_PER_WRITE)) {
        await sql`insert into index_chunks (rowid, keys, place)
          select value ->> 0, (value ->> 1) || replace(' ' || (value ->> 3), ' ', ' ' || (value ->> 2)), value ->> 4
          from jsonb_each(${JSON.stringify(batch)})`.execute(db);
      }
    },

    async remove(partIds) {
      for (const id of partIds) await removeRows(id * PART_ROWS, (id + 1) * PART_ROWS);
    },
    removeBefore: (partId) => removeRows(1, partId * PART_ROWS),
    reset: () => removeRows(0, Number.MAX_SAFE_INTEGER),

    async size() {
      const { rows } = await sql<{ size: number }>`select count(*) as size from index_chunks where rowid > 0`.execute(
        db,
      );
      return rows[0]?.size ?? 0;
    },
    async readStamp() {
      const { rows } = await sql<{ place: string }>`select place from index_chunks where rowid = 0`.execute(db);
      return rows[0]?.place;
    },
    async writeStamp(stamp) {
      await sql`insert or replace into index_chunks (rowid, keys, place) values (0, '', ${stamp})`.execute(db);
    },
  };
}
