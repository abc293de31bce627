import { toMemoria } from '../connectors/library/lists.js';
import { perform } from '../connectors/operation.js';
import { removeMemory, restoreFromBin } from '../connectors/owner/memories.js';
import { listMemories } from '../library/memories.js';
import { asLembraError } from '../platform/errors.js';
import { type Options, print, tell } from './output.js';
import { asUser } from './session.js';

export const list = (flags: Options & { bin?: boolean }) =>
  asUser(flags, async ({ db }, owner) => {
    let cursor: string | undefined;
    do {
      const found = await listMemories(db, owner, { view: flags.bin ? 'bin' : 'library', cursor, limit: 1000 });
      for (const memory of found.memories) {
        const { id, status, source, page_count, title, error_message } = memory;
        const text = `${id}  ${status.padEnd(7)} ${source.padEnd(8)} ${String(page_count).padStart(5)} p.  ${title}`;
        print(
          flags,
          { ...toMemoria(memory), status, error: error_message ?? undefined },
          error_message ? `${text}: ${error_message}` : text,
        );
      }
      if (!found.total && !flags.bin) tell('The library is empty. Add to it with "lembra import".');
      cursor = found.nextCursor ?? undefined;
    } while (cursor);
  });

const forEach =
  (operation: typeof removeMemory | typeof restoreFromBin, status: string) => (flags: Options, ids: string[]) =>
    asUser(flags, async (services, owner) => {
      for (const id of ids) {
        try {
          const { title } = await perform(services, owner, operation, { id });
          print(flags, { memoria_id: id, status }, `${status} ${id}, "${title}"`);
        } catch (error) {
          tell(`lembra: ${id}: ${asLembraError(error).message}`);
          process.exitCode = 1;
        }
      }
    });

export const remove = forEach(removeMemory, 'removed');
export const undoRemove = forEach(restoreFromBin, 'restored');
