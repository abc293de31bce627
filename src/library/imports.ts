import { createHash } from 'node:crypto';
import type { Caller } from '../access/caller.js';
import { type Database, lock } from '../platform/database/database.js';
import type { SourceKind } from '../platform/database/tables/library.js';
import { LembraError } from '../platform/errors.js';
import { fileKey } from '../platform/files/store.js';
import type { ReceivedFile } from '../platform/files/transfer.js';
import { randomId } from '../platform/ids.js';
import type { Platform } from '../platform/platform.js';
import { appendMembers, ensureCollection } from './collections.js';
import { type Importing, importing, queueStep, type Step, type Upload } from './import-jobs.js';
import { parseLink } from './links.js';
import { type MemoryRow, owned, requireOwned, titleColumns } from './memories.js';
import { sealPassword } from './passwords.js';
import { noSuchMemory } from './visibility.js';

export interface Accepted {
  memoryId: string;
  /** The library had it already, or has it on the way. */
  duplicate: boolean;
}

export interface ImportOptions {
  title?: string;
  /** The name of a collection, which is made if need be. */
  collection?: string;
  password?: string;
}

interface Newcomer {
  origin: string;
  title: string;
  source: SourceKind;
  url?: string;
  key: ['link_key' | 'file_key', string];
}

const titleOfFile = (name: string) => name.replace(/(?<=.)\.[a-z][a-z0-9]{1,7}$/i, '');

/** Whoever looks for a twin and then writes a key holds this, so that two arrivals at once make one memory. */
export const lockLibrary = (tx: Database, ownerId: string) => lock(tx, `library:${ownerId}`);

export function findTwin(db: Database, owner: Caller, column: 'link_key' | 'file_key', key: string) {
  return owned(db, owner).selectAll().where(column, '=', key).where('deleted_at', 'is', null).executeTakeFirst();
}

export function describeLink(link: string): Newcomer {
  const { url, identity, videoId } = parseLink(link);
  const key = createHash('sha256').update(identity).digest('hex');
  return { origin: url, title: url, source: videoId ? 'video' : 'web', url, key: ['link_key', key] };
}

/** Makes the memory and its first job, unless it has a twin. A twin that failed is tried again. */
export async function admit(
  within: Importing,
  owner: Caller,
  { key: [column, key], title, ...newcomer }: Newcomer,
  step: Step,
  options: ImportOptions & { supersedes?(twin: MemoryRow): boolean } = {},
): Promise<Accepted> {
  const { db, clock } = within;
  await lockLibrary(db, owner.ownerId);
  const twin = await findTwin(db, owner, column, key);
  const memory = twin ?? { id: randomId(10), owner_id: owner.ownerId };
  const named = options.title ? { ...titleColumns(options.title), titled: 1 } : undefined;
  if (!twin) {
    const row = { ...memory, ...newcomer, ...titleColumns(title), [column]: key, created_at: clock() };
    await db
      .insertInto('memories')
      .values({ ...row, status: 'queued' })
      .execute();
  }
  const fresh = !twin || twin.status === 'failed' || Boolean(options.supersedes?.(twin));
  if (fresh) await queueStep(within, memory, { ...step, change: { ...step.change, ...named } });
  if (options.collection)
    await appendMembers(db, (await ensureCollection(within, owner, options.collection)).id, [memory.id]);
  return { memoryId: memory.id, duplicate: !fresh };
}

async function keep({ files }: Platform, { ownerId }: Caller, { name, hash, size, path }: ReceivedFile) {
  if (size === 0) throw new LembraError('empty_source', 'The file is empty.');
  await files.put(fileKey(ownerId, 'originals', hash), path);
  return JSON.stringify({ hash, name } satisfies Upload);
}

/** With `url`, the file stands for that link: the captions of a video, or a page saved from behind a login. */
export async function importFile(
  platform: Platform,
  owner: Caller,
  file: ReceivedFile,
  options: ImportOptions & { url?: string } = {},
) {
  const title = titleOfFile(file.name);
  const newcomer: Newcomer = options.url
    ? { ...describeLink(options.url), title }
    : { origin: file.name, title, source: 'document', key: ['file_key', file.hash] };
  const upload = await keep(platform, owner, file);
  const password = await sealPassword(platform, owner.ownerId, options.password);
  const supersedes = (twin: MemoryRow) => uploadOf(twin)?.hash !== file.hash;
  const step: Step = { lane: 'extract', password, change: { upload, file_key: options.url ? null : file.hash } };
  return importing(platform, (within) => admit(within, owner, newcomer, step, { ...options, supersedes }));
}

export async function importLink(platform: Platform, owner: Caller, link: string, options: ImportOptions = {}) {
  const newcomer = describeLink(link);
  const password = await sealPassword(platform, owner.ownerId, options.password);
  return importing(platform, (within) => admit(within, owner, newcomer, { lane: 'fetch', password }, options));
}

export const uploadOf = ({ upload }: Pick<MemoryRow, 'upload'>): Upload | undefined =>
  upload ? JSON.parse(upload) : undefined;

/** Reads a memory anew: from `file` if given, else from its link, else from its stored file. */
export async function importAgain(
  platform: Platform,
  owner: Caller,
  id: string,
  { file, password: typed }: { file?: ReceivedFile; password?: string },
) {
  await requireOwned(platform.db, owner, id);
  const upload = file && (await keep(platform, owner, file));
  const password = await sealPassword(platform, owner.ownerId, typed);
  await importing(platform, async (within) => {
    await lockLibrary(within.db, owner.ownerId);
    const memory = await requireOwned(within.db, owner, id);
    if (memory.deleted_at !== null || memory.status === 'forwarded') throw noSuchMemory();
    if (!file) {
      const locked = memory.error_code?.startsWith('password') && memory.upload;
      return queueStep(within, memory, { lane: memory.link_key && !locked ? 'fetch' : 'extract', password });
    }
    const twin = await findTwin(within.db, owner, 'file_key', file.hash);
    if (twin && twin.id !== id)
      throw new LembraError('conflict', `This file is already in the library, as "${twin.title}".`);
    const change = { upload, file_key: file.hash, origin: memory.link_key ? memory.origin : file.name };
    await queueStep(within, memory, { lane: 'extract', password, change });
  });
}
