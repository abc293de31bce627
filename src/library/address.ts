/** A run of one page of one revision, in UTF-16 offsets. It depends on neither chunking nor the index. */
export interface Passage {
  memoryId: string;
  revision: number;
  page: number;
  start: number;
  end: number;
}

export type Address = Passage | { itemId: string };

/** Short, since assistants copy it: `MEMORY.REVISION.PAGE.START.LENGTH`. An item's address is its id. */
export const formatPassage = ({ memoryId, revision, page, start, end }: Passage) =>
  [memoryId, revision, page, start, end - start].join('.');

export function parseAddress(text: string): Address | undefined {
  const parts = /^([0-9a-z]{1,24})(?:\.(\d{1,6})\.(\d{1,6})\.(\d{1,9})\.(\d{1,9}))?$/.exec(text.trim().toLowerCase());
  if (!parts?.[1]) return undefined;
  const [, id, revision, page, start, length] = parts;
  if (!revision) return { itemId: id };
  const end = Number(start) + Number(length);
  return { memoryId: id, revision: Number(revision), page: Number(page), start: Number(start), end };
}
