import { digestOf } from '../analysis/digest.js';
import { formatPlace, type Part, type Probe } from './contract.js';

/** Meilisearch's tokenizer would split or change any key that is not plain letters and digits. */
export const plain = (key: string) => (/^[a-z0-9]+$/.test(key) ? key : `0${digestOf(key).toString(36)}`);

/** A part's chunks, as lines of JSON. A search returns only `entry`: the chunk's place, and its keys. */
export function documentsOf(part: Part) {
  const { id, ownerId: owner, memoryId: memory, type } = part;
  const lines = part.chunks.map((chunk, position) => {
    // An array is indexed over twice as fast as a string, and a string is returned twice as fast as an array.
    const keys = chunk.keys.split(' ').map(plain);
    const entry = `${formatPlace(part, chunk)}| ${keys.join(' ')} `;
    return `${JSON.stringify({ id: `${id}-${position}`, part: id, owner, memory, type, keys, entry })}\n`;
  });
  return lines.join('');
}

/** Reads an entry's place, and the mask of the probes that it has. */
export function entryReader(probes: Probe[]) {
  const masks = new Map<string, number>();
  for (const [bit, { keys }] of probes.entries()) {
    for (const key of keys.map(plain)) masks.set(key, (masks.get(key) ?? 0) | (1 << bit));
  }
  const sought = new RegExp(` (?:${[...masks.keys()].join('|')})(?= )`, 'g');
  return (entry: string): [place: string, matched: number] => {
    const bar = entry.indexOf('|');
    const found: string[] = entry.slice(bar).match(sought) ?? [];
    return [entry.slice(0, bar), found.reduce((mask, key) => mask | (masks.get(key.slice(1)) ?? 0), 0)];
  };
}
