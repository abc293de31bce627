import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type FileStore, missingFile, type StoredFile } from './store.js';

const ifMissing =
  <Value>(value: Value) =>
  (error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return value;
  };

async function sync(path: string, mode: 'r' | 'r+') {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}

export function folderStore(root: string): FileStore {
  async function* list(prefix: string): AsyncIterable<StoredFile> {
    for (const entry of await readdir(join(root, prefix), { withFileTypes: true }).catch(ifMissing([]))) {
      const key = prefix + entry.name;
      if (entry.isDirectory()) yield* list(`${key}/`);
      else {
        const found = await stat(join(root, key)).catch(ifMissing(undefined));
        if (found) yield { key, modifiedAt: found.mtimeMs };
      }
    }
  }
  return {
    list,
    async put(key, path) {
      const target = join(root, key);
      await mkdir(dirname(target), { recursive: true, mode: 0o700 });
      await sync(path, 'r+');
      await rename(path, target);
      // Windows cannot open a folder, and needs no such step.
      if (process.platform !== 'win32') await sync(dirname(target), 'r');
    },
    async read(key, range) {
      const handle = await open(join(root, key)).catch(ifMissing(undefined));
      if (!handle) throw missingFile();
      return handle.createReadStream({ ...range, highWaterMark: 1 << 20 });
    },
    size: (key) => stat(join(root, key)).then(({ size }) => size, ifMissing(undefined)),
    remove: (key) => rm(join(root, key), { force: true }),
  };
}
