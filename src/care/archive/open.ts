import { createReadStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { LembraError } from '../../platform/errors.js';
import { spool } from '../../platform/files/save.js';
import { damaged, readLines, unpack } from '../bundle.js';
import { idsOf } from './ids.js';
import { MAX_ENTRIES, MAX_HELD, MAX_PART_BYTES, MAX_UNPACKED_BYTES } from './limits.js';
import { ARCHIVE_MANIFEST, ARCHIVE_VERSION, type Archived, type Kind, RECORDS } from './records.js';

/** An archive on this machine's disk. Its entries' names only tell their kinds: none is ever used as a path. */
export class Archive {
  readonly files: { area: 'originals' | 'media'; hash: string; size: number; path: string }[] = [];
  readonly #parts: { kind: string; name: string; path: string }[] = [];

  /** Unpacks into `folder`, and refuses an archive with any fault before any of it is imported. */
  static async open(file: string, folder: string) {
    const archive = new Archive();
    await mkdir(folder, { mode: 0o700 });
    let [entries, version] = [0, undefined as unknown];
    for await (const { path: name, bytes } of unpack(file, MAX_UNPACKED_BYTES)) {
      if (++entries > MAX_ENTRIES) throw new LembraError('too_large', `The archive has over ${MAX_ENTRIES} entries.`);
      const path = join(folder, String(entries));
      const [parent, base = ''] = ['', ...name.split('/')].slice(-2);
      // macOS adds one such file beside each that it packs.
      if (base.startsWith('._')) continue;
      if (/(^|\/)records\/\w+\/\w+\.jsonl$/.test(name)) {
        await spool(bytes, path, MAX_PART_BYTES);
        archive.#parts.push({ kind: parent ?? '', name: base, path });
      } else if (parent === 'originals' || parent === 'media') {
        archive.files.push({ area: parent, ...(await spool(bytes, path)), path });
      } else if (base === ARCHIVE_MANIFEST) {
        await spool(bytes, path, 2 ** 20);
        version = ((await readLines(createReadStream(path)))[0] as { version?: unknown } | undefined)?.version;
      }
    }
    if (typeof version !== 'number') throw new LembraError('unknown_format', "This is not an account's archive.");
    if (version > ARCHIVE_VERSION) {
      throw new LembraError('conflict', 'This archive was written by a newer Lembra. Upgrade Lembra to import it.');
    }
    archive.#parts.sort((a, b) => (a.name < b.name ? -1 : 1));
    await checkReferences(archive);
    return archive;
  }

  /** One part at a time. */
  async *read<Of extends Kind>(kind: Of): AsyncIterable<Archived<Of>[]> {
    for (const { name, path } of this.#parts.filter((part) => part.kind === kind)) {
      yield (await readLines(createReadStream(path))).map((line, i) => {
        const { data, error } = RECORDS[kind].safeParse(line);
        const [issue] = error?.issues ?? [];
        if (issue) throw damaged(`${kind}/${name}, line ${i + 1}, "${issue.path.join('.')}": ${issue.message}`);
        return data as Archived<Of>;
      });
    }
  }

  async all<Of extends Kind>(kind: Of) {
    const found: Archived<Of>[][] = [];
    let room = MAX_HELD[kind] ?? 0;
    for await (const part of this.read(kind)) {
      room -= part.length;
      if (room < 0) throw new LembraError('too_large', `The archive has over ${MAX_HELD[kind]} ${kind}.`);
      found.push(part);
    }
    return found.flat();
  }
}

function distinct(kind: Kind, keys: string[]) {
  const set = new Set(keys);
  if (set.size < keys.length) throw damaged(`two ${kind} have one id`);
  return set;
}

/** Every record belongs to a parent in the archive itself, and every text has all its pages. */
async function checkReferences(archive: Archive) {
  async function each<Of extends Kind>(kind: Of, sound: (record: Archived<Of>) => unknown) {
    for await (const part of archive.read(kind)) if (!part.every(sound)) throw damaged(`some ${kind} are out of place`);
  }
  const memories = distinct('memories', idsOf(await archive.all('memories')));
  const collections = distinct('collections', idsOf(await archive.all('collections')));
  const workspaces = distinct('workspaces', idsOf(await archive.all('workspaces')));
  const revisions = (await archive.all('revisions')).map((row) => ({
    ...row,
    key: `${row.memory_id} ${row.number}`,
    seen: 0,
  }));
  distinct(
    'revisions',
    revisions.map(({ key }) => key),
  );
  const editions = new Map(revisions.map((row) => [row.key, row]));

  await each('revisions', ({ memory_id }) => memories.has(memory_id));
  await each('memories', ({ id, revision, status }) =>
    revision ? editions.has(`${id} ${revision}`) : status !== 'ready',
  );
  await each('pages', ({ memory_id, revision, number }) => {
    const edition = editions.get(`${memory_id} ${revision}`);
    return edition && number === ++edition.seen;
  });
  if (revisions.some(({ seen, page_count }) => seen !== page_count)) throw damaged('some pages are missing');
  await each('items', ({ memory_id }) => memories.has(memory_id));
  await each('collection_members', (row) => memories.has(row.memory_id) && collections.has(row.collection_id));
  await each('media', () => true);
  for (const kind of ['decks', 'cards', 'review_events'] as const)
    await each(kind, (row) => workspaces.has(row.workspace_id));
}
