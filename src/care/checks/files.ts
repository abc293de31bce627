import { createHash } from 'node:crypto';
import { listAccounts } from '../../access/accounts.js';
import { neededFiles } from '../../library/originals.js';
import type { Database } from '../../platform/database/database.js';
import { asLembraError } from '../../platform/errors.js';
import { type FileStore, fileKey } from '../../platform/files/store.js';
import { BACKED_UP_KEY } from '../backup.js';
import type { Check } from './problem.js';

async function keysOf(db: Database, ownerId: string) {
  const media = await db.selectFrom('media').select('hash').where('owner_id', '=', ownerId).execute();
  const keys = [...(await neededFiles(db, ownerId)), ...media.map(({ hash }) => fileKey(ownerId, 'media', hash))];
  return keys.filter((key) => BACKED_UP_KEY.test(key));
}

async function faultOf(files: FileStore, key: string) {
  const hash = createHash('sha256');
  try {
    for await (const chunk of await files.read(key)) hash.update(chunk);
  } catch (error) {
    const { code } = asLembraError(error);
    if (code === 'unavailable') throw error;
    return code === 'not_found' ? 'is missing' : 'cannot be read';
  }
  return key.endsWith(hash.digest('hex')) ? undefined : 'does not match its hash';
}

export const checkFiles: Check = async function* ({ db, files }) {
  for (const { id } of await listAccounts(db)) {
    const faults = new Map<string, string>();
    for (const key of await keysOf(db, id)) {
      const fault = await faultOf(files, key);
      if (fault) faults.set(key, fault);
    }
    // Its owner may have deleted it meanwhile.
    for (const key of faults.size ? await keysOf(db, id) : []) {
      if (faults.has(key))
        yield { text: `The file ${key} ${faults.get(key)}. Import it again, or copy it from a backup.` };
    }
  }
};
