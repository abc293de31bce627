import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { LembraError } from '../platform/errors.js';
import { fileTooLarge } from '../platform/files/save.js';
import { MAX_FILE_BYTES } from '../platform/limits.js';

/** What systems and editors leave in folders, and the assets that a browser saves beside a page. */
const LITTER = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$|node_modules$)/i;
const PAGE_ASSETS = /^(.+)_(files|arquivos|ficheiros)$/;

const REASONS: Record<string, string> = {
  ENOENT: 'No such file or folder. A link must start with http:// or https://.',
  EACCES: 'Permission to read it is denied.',
};

export const isLink = (input: string) =>
  /^[a-z][a-z0-9+.-]+:\/\//i.test(input) || /^(www\.|youtu\.be\/|youtube\.com\/)/i.test(input);

export function unreadable(cause: NodeJS.ErrnoException): never {
  throw new LembraError('not_found', REASONS[cause.code ?? ''] ?? `It cannot be read (${cause.code}).`, { cause });
}

/** Refuses a file that is over the limit before any of it is read. */
export async function checkFile(path: string, mostBytes = MAX_FILE_BYTES) {
  const found = await stat(path).catch(unreadable);
  if (found.isDirectory()) throw new LembraError('not_found', 'It is a folder, where a file was expected.');
  if (found.size > mostBytes) throw fileTooLarge(mostBytes);
}

const naturally = new Intl.Collator('en', { numeric: true }).compare;

async function filesUnder(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(unreadable)).sort((a, b) =>
    naturally(a.name, b.name),
  );
  const pages = new Set(entries.map(({ name }) => name.replace(/\.html?$/i, '')));
  const files: string[] = [];
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (LITTER.test(entry.name) || pages.has(PAGE_ASSETS.exec(entry.name)?.[1] ?? '')) continue;
    if (entry.isDirectory()) files.push(...(await filesUnder(path)));
    // A link to a folder is not followed, since it may lead back.
    else if ((await stat(path).catch(() => undefined))?.isFile()) files.push(path);
  }
  return files;
}

/** The files of a folder, with the collection that they make; or the input itself. */
export async function expandInput(input: string): Promise<{ inputs: string[]; collection?: string }> {
  if (!(await stat(input).catch(() => undefined))?.isDirectory()) return { inputs: [input] };
  const inputs = await filesUnder(input);
  if (!inputs.length) throw new LembraError('empty_source', 'The folder has no files.');
  return { inputs, collection: basename(resolve(input)) };
}
