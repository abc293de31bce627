import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { LembraError } from '../platform/errors.js';
import { unreadable } from './files.js';

/** What systems and editors leave in folders, and the assets that a browser saves beside a page. */
const LITTER = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$|node_modules$)/i;
const PAGE_ASSETS = /^(.+)_(files|arquivos|ficheiros)$/;

export const isLink = (input: string) =>
  /^[a-z][a-z0-9+.-]+:\/\//i.test(input) || /^(www\.|youtu\.be\/|youtube\.com\/)/i.test(input);

const naturally = new Intl.Collator('en', { numeric: true }).compare;

async function filesUnder(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(unreadable)).sort((a, b) =>
    naturally(a.name, b.name),
  );
  const pages = new Set(entries.flatMap(({ name }) => /^(.+)\.html?$/i.exec(name)?.[1] ?? []));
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
