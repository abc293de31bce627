import { type Probe, weightOf } from './contract.js';

const [COMMA, ZERO] = [44, 48];

/** Ascending row ids, parted by commas. The rows have the probes of `mask`. */
export interface Postings {
  ids: string;
  mask: number;
}

/** Rows are pairs of an id and a mask, by ascending id. */
function merge(rows: Float64Array, { ids, mask }: Postings) {
  // No id of a chunk has fewer than seven digits and a comma.
  const merged = new Float64Array(rows.length + 2 * Math.ceil(ids.length / 8));
  let [read, written] = [0, 0];
  for (let at = 0; at < ids.length; at++) {
    let id = 0;
    for (; at < ids.length && ids.charCodeAt(at) !== COMMA; at++) id = id * 10 + (ids.charCodeAt(at) - ZERO);
    while (read < rows.length && (rows[read] as number) < id) {
      merged[written++] = rows[read++] as number;
      merged[written++] = rows[read++] as number;
    }
    const known = read < rows.length && rows[read] === id;
    merged[written++] = id;
    merged[written++] = known ? (rows[read + 1] as number) | mask : mask;
    if (known) read += 2;
  }
  merged.set(rows.subarray(read), written);
  return merged.subarray(0, written + rows.length - read);
}

/** Merges the lists, and gives the rows with the greatest weight of probes, each with its mask. */
export function bestRows(lists: Postings[], probes: Probe[], limit: number): Map<number, number> {
  const rows = lists.reduce(merge, new Float64Array());
  const byMask = new Map<number, number[]>();
  for (let at = 0, full = 0; at < rows.length; at += 2) {
    const mask = (rows[at + 1] as number) | 0;
    if (mask === full) continue;
    const ids = byMask.get(mask) ?? [];
    if (ids.length === limit) full = mask;
    else if (ids.push(rows[at] as number) === 1) byMask.set(mask, ids);
  }
  const best = new Map<number, number>();
  for (const [mask, ids] of [...byMask].sort(([a], [b]) => weightOf(b, probes) - weightOf(a, probes))) {
    for (const id of ids.slice(0, limit - best.size)) best.set(id, mask);
  }
  return best;
}
