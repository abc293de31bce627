import type { Generated } from 'kysely';

/** All of these can be rebuilt from the library. None has a foreign key: they outlive what they describe. */
export interface SearchTables {
  /** One row. An engine that bears another name holds the index of other tables, as after a restore. */
  index_identity: { slot: number; name: string };
  /** What is put into the engine, and taken out, as a whole. A change makes a new part. */
  index_parts: {
    id: Generated<number>;
    owner_id: string;
    memory_id: string;
    /** An item's id, or `#` and the number of a block of pages. */
    unit: string;
    revision: number;
    chunks: number;
    /** JSON: what the part adds to the statistics, kept so that it can be taken away once the text is gone. */
    tally: string;
  };
  /** Always the sum of the owner's tallies. */
  index_statistics: { owner_id: string; key: string; count: number };
  /** Memories that the engine has lost and not yet got back. */
  index_gaps: { memory_id: string; owner_id: string };
}
