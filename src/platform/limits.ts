/** The limits on what an import may bring. docs/formats.md states them. */
export const MAX_FILE_BYTES = 500 * 1024 * 1024;
export const MAX_PAGES = 20_000;
export const MAX_LINKS = 5000;
export const MAX_UNPACKED_BYTES = 2 * 1024 * 1024 * 1024;
export const MAX_ARCHIVE_ENTRIES = 100_000;
