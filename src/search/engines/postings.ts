import { type Probe, weightOf } from './contract.js';

/** Reads ascending row ids out of a comma-separated list. Its rows have the probes of `mask`. */
export class Postings {
  id = 0;
  #at = 0;

  constructor(
    private readonly list: string,
    readonly mask: number,
  ) {
    this.advance();
  }

  advance() {
    const { list } = this;
    let at = this.#at;
    let id = at < list.length ? 0 : Number.POSITIVE_INFINITY;
    for (; at < list.length && list.charCodeAt(at) !== 44; at++) id = id * 10 + list.charCodeAt(at) - 48;
    this.id = id;
    this.#at = at + 1;
  }
}

/** Merges the lists, and gives the rows with the greatest weight of probes, each with its mask. */
export function bestRows(lists: Postings[], probes: Probe[], limit: number): Map<number, number> {
  const byMask = new Map<number, number[]>();
  for (let id = Math.min(...lists.map((list) => list.id)); id !== Number.POSITIVE_INFINITY; ) {
    let mask = 0;
    let next = Number.POSITIVE_INFINITY;
    for (const list of lists) {
      if (list.id === id) {
        mask |= list.mask;
        list.advance();
      }
      if (list.id < next) next = list.id;
    }
    const rows = byMask.get(mask);
    if (!rows) byMask.set(mask, [id]);
    else if (rows.length < limit) rows.push(id);
    id = next;
  }
  const best = new Map<number, number>();
  for (const [mask, rows] of [...byMask].sort(([a], [b]) => weightOf(b, probes) - weightOf(a, probes))) {
    for (const id of rows.slice(0, limit - best.size)) best.set(id, mask);
  }
  return best;
}
