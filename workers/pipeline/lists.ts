import { type Forwarded, forward, importListed, spacedByHost } from '../../src/library/forwarding.js';
import type { MemoryRow } from '../../src/library/memories.js';
import { batches } from '../../src/platform/database/database.js';
import { LembraError } from '../../src/platform/errors.js';
import type { LinkList } from '../extractors/extraction.js';
import type { ImportStep } from './step.js';

/** A list of links becomes a collection, and each link an import of its own. */
export async function expandList(step: ImportStep, memory: MemoryRow, { title, links }: LinkList) {
  // Its row gives way to those of the links, and would take the memory's text and items with it.
  if (memory.revision > 0) {
    throw new LembraError('conflict', 'A list of links cannot replace a memory. Import the list by itself.');
  }
  const name = (!memory.titled && title) || memory.title;
  const successors: Forwarded[] = [];
  for (const batch of batches(spacedByHost(links), 20)) {
    successors.push(...(await step.commit((within) => importListed(within, memory, name, batch))));
  }
  await step.end((within) => forward(within, memory, successors));
}
