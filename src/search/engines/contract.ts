import type { DataType } from '../../access/scope.js';
import type { Chunk } from '../analysis/chunks.js';

export interface Part {
  id: number;
  ownerId: string;
  memoryId: string;
  itemId?: string;
  type: DataType;
  chunks: Chunk[];
}

/** A list that is left out narrows nothing. None is ever empty. */
export interface Filter {
  ownerId: string;
  memoryIds?: string[];
  types?: DataType[];
}

export const isNarrowed = ({ memoryIds, types }: Filter) => Boolean(memoryIds ?? types);

/** Something to look for: a chunk has it if it has any of the keys. */
export interface Probe {
  keys: string[];
  weight: number;
  /** About how many of the owner's chunks have it. */
  frequency: number;
}

export interface Candidate {
  memoryId: string;
  itemId?: string;
  page: number;
  start: number;
  digest: number;
  /** Bit `i` is set if the chunk has probe `i`. */
  matched: number;
}

/** Finds candidates, and decides nothing else. A write returns once it is durable. Failure is `unavailable`. */
export interface Engine {
  /** The chunks that have the greatest weight of probes. There are at most 30 probes, the rarest first. */
  find(filter: Filter, probes: Probe[], limit: number): Promise<Candidate[]>;
  /** Those of the keys that some chunk has. */
  occurring(filter: Filter, keys: string[]): Promise<string[]>;
  add(parts: Part[]): Promise<void>;
  remove(partIds: number[]): Promise<void>;
  removeBefore(partId: number): Promise<void>;
  /** How many chunks it holds. */
  size(): Promise<number>;
  /** Leaves it empty, set up, and without a stamp. */
  reset(): Promise<void>;
  /** The stamp lies among the chunks, so whatever wipes them wipes it too. */
  readStamp(): Promise<string | undefined>;
  writeStamp(stamp: string): Promise<void>;
}

/** What an engine stores with a chunk, to say where it lies. */
export const formatPlace = ({ memoryId, itemId = '' }: Part, { page, start, digest }: Chunk) =>
  `${memoryId} ${itemId} ${page} ${start} ${digest}`;

export function candidateAt(place: string, matched: number): Candidate {
  const [memoryId = '', itemId, page, start, digest] = place.split(' ');
  return {
    memoryId,
    itemId: itemId || undefined,
    page: Number(page),
    start: Number(start),
    digest: Number(digest),
    matched,
  };
}

/** The summed weight of the entries whose bits are set. */
export function weightOf(mask: number, entries: readonly { weight: number }[]) {
  let sum = 0;
  for (let rest = mask; rest; rest &= rest - 1) sum += entries[31 - Math.clz32(rest & -rest)]?.weight ?? 0;
  return sum;
}
