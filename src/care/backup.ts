import { SESSION_TABLES } from '../access/oauth/expiry.js';
import { inBatches } from '../cards/paging.js';
import { iso } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { schemaVersion } from '../platform/database/migrate.js';
import { withLease } from '../platform/leases.js';
import { VERSION } from '../platform/package.js';
import { DERIVED_TABLES } from '../search/maintenance.js';
import { lineEntries, pack, saveWhole, storedEntry, textEntry } from './bundle.js';
import { type CareServices, HOUSEKEEPING } from './services.js';
import { fromSnapshot, listTables, untyped } from './tables.js';

export const BACKUP_MANIFEST = 'lembra-backup.json';
/** Of `fileKey`. A password's pad is never copied, so the half that a job's row holds stays noise. */
export const BACKED_UP_KEY = /^[\w-]+\/(?!pads\/)[a-z]+\/[0-9a-f]{64}$/;

const LEFT_OUT = [...DERIVED_TABLES, ...SESSION_TABLES, 'index_outbox', 'leases', 'migrations'];

/** One moment of the records, then the files: each was stored before the row that names it. */
export function backUp(services: CareServices, path: string) {
  const { db, files, clock } = services;
  const counts = { rows: 0, files: 0 };

  async function* records(tx: Database) {
    const manifest = { release: VERSION, schema: await schemaVersion(tx), createdAt: iso(clock()) };
    yield textEntry(BACKUP_MANIFEST, JSON.stringify(manifest));
    for (const { name, primaryKey } of await listTables(tx)) {
      if (LEFT_OUT.includes(name)) continue;
      const rows = async function* () {
        for await (const batch of inBatches(untyped(tx).selectFrom(name).selectAll(), primaryKey)) {
          counts.rows += batch.length;
          yield batch;
        }
      };
      yield* lineEntries(`tables/${name}`, rows());
    }
  }

  async function* everything() {
    yield* fromSnapshot(db, records);
    for await (const { key } of files.list('')) {
      if (!BACKED_UP_KEY.test(key)) continue;
      counts.files++;
      yield* storedEntry(files, key, `files/${key}`);
    }
  }

  return withLease(services, HOUSEKEEPING, async () => {
    await saveWhole(pack(everything()), path);
    return counts;
  });
}
