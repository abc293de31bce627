import type { AccessServices } from '../access/access.js';
import type { SearchServices } from '../search/engine.js';

export type CareServices = AccessServices & SearchServices;

/** The lease of the hourly chores, which remove files. While a backup holds it, no file is removed. */
export const HOUSEKEEPING = 'housekeeping';

/** Held while an account imports an archive, whose files are stored well before the rows that name them. */
export const archiveLease = (ownerId: string) => `archive:${ownerId}`;
