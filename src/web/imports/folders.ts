export interface Chosen {
  file: File;
  /** From the chosen folder down, its own name first. For a loose file, only its name. */
  path: string;
}

const LITTER = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$|node_modules$)/i;
const naturally = new Intl.Collator(undefined, { numeric: true }).compare;

export const chosen = (files: File[]) => files.map((file) => ({ file, path: file.webkitRelativePath || file.name }));

async function filesUnder(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[][] = [];
  // A folder is read a hundred entries at a time, until none come.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.flat();
    found.push(...(await Promise.all(entries.filter(({ name }) => !LITTER.test(name)).map(filesUnder))));
  }
}

/** Must be called during the drop event itself, after which the browser withdraws the entries. */
export async function droppedFiles({ items }: DataTransfer) {
  const reading = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : chosen(file ? [file] : []);
  });
  return (await Promise.all(reading)).flat();
}

/** In reading order, without what systems leave in folders or the assets that a browser saves beside a page. */
export function worthImporting(files: Chosen[]) {
  const pages = new Set(files.map(({ path }) => path.replace(/\.html?$/i, '')));
  const isLitter = (path: string) =>
    path.split('/').some((name, depth) => depth > 0 && LITTER.test(name)) ||
    pages.has(/^(.+?)_(?:files|arquivos|ficheiros)\//.exec(path)?.[1] ?? '');
  return files.filter(({ path }) => !isLitter(path)).sort((a, b) => naturally(a.path, b.path));
}
