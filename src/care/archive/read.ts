import type { Caller } from '../../access/caller.js';
import { asLembraError, LembraError } from '../../platform/errors.js';
import { withScratch } from '../../platform/files/save.js';
import { fileKey } from '../../platform/files/store.js';
import { tryLease } from '../../platform/leases.js';
import { syncIndex } from '../../search/indexing.js';
import { archiveLease, type CareServices } from '../services.js';
import { Archive } from './open.js';
import { readCards } from './read-cards.js';
import { readLibrary } from './read-library.js';
import { readWorkspaces } from './read-workspaces.js';

async function add(services: CareServices, owner: Caller, archive: Archive) {
  const workspaces = await readWorkspaces(services, owner, archive);
  for (const { area, hash, path } of archive.files) await services.files.put(fileKey(owner.ownerId, area, hash), path);
  const { ids, ...library } = await readLibrary(services, owner, archive);
  const cards = await readCards(services, owner, archive, { workspaces, library: ids });
  try {
    for (const id of ids.memories.values()) await syncIndex(services, id);
  } catch (error) {
    // The outbox brings the rest once the engine is back.
    if (asLembraError(error).code !== 'unavailable') throw error;
  }
  return { ...library, ...cards };
}

/**
 * Adds to an account what an archive has and it lacks, and gives how much that was.
 * It writes in short transactions, so an import that was interrupted is completed by running it again.
 */
export async function readArchive(services: CareServices, owner: Caller, file: string) {
  const lease = await tryLease(services, archiveLease(owner.ownerId));
  if (!lease) throw new LembraError('conflict', 'This account is importing an archive already. Wait for its end.');
  return withScratch(services.settings, async (folder) =>
    add(services, owner, await Archive.open(file, folder)),
  ).finally(lease.release);
}
