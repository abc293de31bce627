import { actAsOwner } from '../access/caller.js';
import { SECOND } from '../platform/clock.js';
import { appendMembers, ensureCollection } from './collections.js';
import type { Importing } from './import-jobs.js';
import { type Accepted, admit, describeLink } from './imports.js';
import type { MemoryRow } from './memories.js';

export type Forwarded = Accepted & { link: string };

/** Retires the row of an import whose place others took. They join the collections that it was meant for. */
export async function forward({ db }: Importing, memory: MemoryRow, successors: Forwarded[]) {
  const memberships = db.deleteFrom('collection_members').where('memory_id', '=', memory.id).returning('collection_id');
  for (const { collection_id } of await memberships.execute()) {
    await appendMembers(
      db,
      collection_id,
      successors.map(({ memoryId }) => memoryId),
    );
  }
  const retired = { link_key: null, file_key: null, upload: null, stage: null, progress: 1 };
  await db
    .updateTable('memories')
    .set({ ...retired, status: 'forwarded', forwarded_to: JSON.stringify(successors) })
    .where('id', '=', memory.id)
    .execute();
}

/** When to fetch each link of a list: those of one host a second apart. */
export function spacedByHost(links: string[]) {
  const seen = new Map<string, number>();
  return [...new Set(links)].map((link) => {
    const { hostname } = new URL(link);
    const before = seen.get(hostname) ?? 0;
    seen.set(hostname, before + 1);
    return { link, delay: before * SECOND };
  });
}

/** Imports some links of a list into the collection named after it. */
export async function importListed(
  within: Importing,
  list: MemoryRow,
  name: string,
  links: ReturnType<typeof spacedByHost>,
) {
  const owner = actAsOwner(list.owner_id);
  const accepted: Forwarded[] = [];
  for (const { link, delay } of links) {
    const admitted = await admit(within, owner, describeLink(link), { lane: 'fetch', delay, listed: true });
    // A list that names itself is not its own member.
    if (admitted.memoryId !== list.id) accepted.push({ ...admitted, link });
  }
  const { id } = await ensureCollection(within, owner, name);
  await appendMembers(
    within.db,
    id,
    accepted.map(({ memoryId }) => memoryId),
  );
  return accepted;
}
