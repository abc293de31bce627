import type { Generated } from 'kysely';

export const CARD_STATES = ['new', 'learning', 'review', 'relearning'] as const;
export type CardState = (typeof CARD_STATES)[number];

/** A text with its lower-case form and its sort key. Both are made in one place, so that the two databases agree. */
export type Spelled<Name extends string> = Record<Name | `${Name}_lower` | `${Name}_key`, string>;

/** `tags` is a JSON array. `tags_set` is the same for any order of the same tags. */
type Tagged = Spelled<'tags'> & { tags_set: string };

interface Versioned {
  id: string;
  workspace_id: string;
  /** The workspace's `version` when the row was last written. */
  version: number;
  created_at: number;
  updated_at: number;
}

export interface CardTables {
  workspaces: Spelled<'name'> & {
    id: string;
    owner_id: string;
    created_at: number;
    desired_retention: Generated<number>;
    /** JSON: minutes. */
    learning_steps: Generated<string>;
    relearning_steps: Generated<string>;
    maximum_interval_days: Generated<number>;
    enable_fuzz: Generated<number>;
    new_cards_per_day: number | null;
    /** JSON: weights fitted to this workspace. Null for FSRS's defaults. */
    fsrs_weights: string | null;
    /** JSON: how the latest fit went. */
    fit_report: string | null;
    /** Of the latest review. It says when the learner's day turns, for calls that name no zone. */
    time_zone: Generated<string>;
    /** Rises with each transaction that writes in the workspace. */
    version: Generated<number>;
    card_count: Generated<number>;
    event_count: Generated<number>;
  };
  /** Written only by `cards/store.ts`, which keeps `card_tags`, `tags` and the counters in step. */
  cards: Versioned &
    Tagged &
    Spelled<'front_text' | 'back_text' | 'card_type'> & {
      suspended: number;
      due_at: number | null;
      state: CardState;
      step: number | null;
      reps: number;
      lapses: number;
      stability: number | null;
      difficulty: number | null;
      last_reviewed_at: number | null;
      scheduled_days: number | null;
      /** A passage's address or an item's id. No foreign key: a card outlives its source. */
      source_ref: string | null;
      source_memory_id: string | null;
      /** Null when the source is an item. */
      source_revision: number | null;
      source_page: number | null;
      /** What makes a second import of the card a duplicate. */
      import_key: string | null;
      metadata: string;
      metadata_lower: string;
    };
  /** It repeats the card's times, so that one tag's cards can be read in order from an index. */
  card_tags: Spelled<'tag'> & {
    card_id: string;
    position: number;
    workspace_id: string;
    created_at: number;
    due_at: number | null;
    suspended: number;
  };
  /** The tags in use. `name` is the form in which the review filter compares them. */
  tags: Spelled<'tag'> & { workspace_id: string; name: string; card_count: number };
  /** A deleted card leaves `cards`, so that no query can forget to hide it. `card` is the JSON of a `Card`. */
  binned_cards: {
    id: string;
    workspace_id: string;
    deleted_at: number;
    source_memory_id: string | null;
    source_revision: number | null;
    card: string;
  };
  decks: Versioned & Tagged & Spelled<'name'> & { exam_at: number | null };
  /** No foreign key to `cards`: a deleted card's events remain. */
  review_events: {
    id: string;
    workspace_id: string;
    card_id: string;
    replica_id: string;
    client_event_id: string;
    /** Again 0, Hard 1, Good 2, Easy 3. */
    rating: number;
    reviewed_at: number;
    /** The learner's day, counted from 1970-01-01. */
    day: number;
    imported: number;
    /** The card's state before the review. */
    state: CardState;
    /** JSON: the `Schedule` before the review, for undo. Null on an imported event. */
    previous: string | null;
  };
  /** Images and sound that cards link to. The bytes are in the file store, under their hash. */
  media: { owner_id: string; hash: string; name: string; media_type: string; size: number };
}
