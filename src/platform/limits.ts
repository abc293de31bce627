const MB = 1024 * 1024;
const GB = 1024 * MB;

/** The limits on what an import may bring. docs/formats.md states them. */
export const MAX_FILE_BYTES = 500 * MB;
/** Of a file that is all text, and of one part of a document's archive. */
export const MAX_TEXT_BYTES = 256 * MB;
export const MAX_PAGES = 20_000;
/** Of a source that has no pages of its own. A file of text at its size limit stays within it. */
export const MAX_SECTIONS = 250_000;
export const MAX_LINKS = 5000;
export const MAX_PIXELS = 150_000_000;
/** Of elements in a web page or a document. */
export const MAX_NESTING = 3000;
export const MAX_UNPACKED_BYTES = 2 * GB;
export const MAX_ARCHIVE_ENTRIES = 100_000;
export const MAX_FETCH_SECONDS = 900;

export function sizeInWords(bytes: number): string {
  if (bytes >= GB) return `${Math.round((bytes / GB) * 10) / 10} GB`;
  return bytes >= MB ? `${Math.round(bytes / MB)} MB` : `${Math.ceil(bytes / 1024)} KB`;
}
