import { MAX_WORKSPACES } from '../../cards/workspaces.js';
import type { Kind } from './records.js';

const GB = 2 ** 30;

/** The limits on an account's archive. docs/operations.md states them. */
export const MAX_ARCHIVE_BYTES = 20 * GB;
export const MAX_UNPACKED_BYTES = 40 * GB;
export const MAX_ENTRIES = 500_000;
/** Lembra ends a part at the first record past one megabyte. */
export const MAX_PART_BYTES = 2 ** 25;
/** Of the kinds that an import holds in memory. */
export const MAX_HELD: Partial<Record<Kind, number>> = {
  memories: 100_000,
  revisions: 200_000,
  collections: 10_000,
  workspaces: MAX_WORKSPACES,
};
