import { ITEM_TYPES } from '../platform/database/tables/library.js';

export const DATA_TYPES = ['content', ...ITEM_TYPES] as const;
export type DataType = (typeof DATA_TYPES)[number];

/** The part of a library that a credential may read. */
export interface Scope {
  /** Null for every memory, future ones too. Else the memories named, and the members of the collections named. */
  only: { memories: string[]; collections: string[] } | null;
  types: DataType[];
}

export const WHOLE_LIBRARY: Scope = { only: null, types: [...DATA_TYPES] };
export const NO_LIBRARY: Scope = { only: { memories: [], collections: [] }, types: [] };
