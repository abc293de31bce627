import type { Generated } from 'kysely';
import type { ErrorCode } from '../../errors.js';

export const SOURCES = ['pdf', 'video', 'web', 'slides', 'document', 'text'] as const;
export const ITEM_TYPES = ['note', 'idea', 'doubt', 'action'] as const;
/** `forwarded`: the input turned out to be a list of links, or a link to bytes that the library had already. */
export const STATUSES = ['queued', 'working', 'ready', 'failed', 'forwarded'] as const;
export const STAGES = ['fetch', 'extract', 'index', 'ocr'] as const;

export type SourceKind = (typeof SOURCES)[number];
export type ItemType = (typeof ITEM_TYPES)[number];
export type Status = (typeof STATUSES)[number];
export type Stage = (typeof STAGES)[number];

export interface LibraryTables {
  memories: {
    id: string;
    owner_id: string;
    title: string;
    title_folded: string;
    /** 1 once the owner has chosen the title, which an import then leaves alone. */
    titled: Generated<number>;
    source: SourceKind;
    /** The link or the file's name. */
    origin: string;
    url: string | null;
    /** Hashes of the link without tracking, and of the bytes. Either makes a second import a duplicate. */
    link_key: string | null;
    file_key: string | null;
    /** Of the latest import. A memory with a revision can be read whatever its status. */
    status: Status;
    stage: Stage | null;
    progress: Generated<number>;
    error_code: ErrorCode | null;
    error_message: string | null;
    /** The file that the latest import reads, as the JSON of an `Upload`. */
    upload: string | null;
    /** JSON: the `Accepted` imports that took the place of a forwarded one. */
    forwarded_to: string | null;
    /** The current revision, or 0 before the first. */
    revision: Generated<number>;
    page_count: Generated<number>;
    /** JSON: the pages that are pictures, and that OCR has not read. */
    unread_pages: Generated<string>;
    /** The owner's correction: the physical page that is printed "1". */
    first_printed_page: number | null;
    created_at: number;
    /** Set while the memory is in the bin. */
    deleted_at: number | null;
  };
  revisions: {
    memory_id: string;
    number: number;
    file_hash: string;
    file_name: string;
    media_type: string;
    text_hash: string;
    page_count: number;
    created_at: number;
  };
  /** A page's text never changes, save that OCR fills in one that was empty. */
  pages: {
    memory_id: string;
    revision: number;
    number: number;
    label: string | null;
    heading: string | null;
    anchor: string | null;
    /** JSON: `[offset, seconds]` for the start of each cue. */
    cues: string | null;
    text: string;
  };
  items: {
    id: string;
    owner_id: string;
    memory_id: string;
    type: ItemType;
    text: string;
    revision: number | null;
    page: number | null;
    span_start: number | null;
    span_end: number | null;
    done_at: number | null;
    created_at: number;
  };
  collections: { id: string; owner_id: string; name: string; name_folded: string; created_at: number };
  collection_members: { collection_id: string; memory_id: string; position: number };
  /**
   * What the index has still to catch up with: one item, one page, or, with neither, the memory and all its items.
   * A row says where to look, not what changed; what it names may be in the bin, or gone.
   */
  index_outbox: {
    id: Generated<number>;
    owner_id: string;
    memory_id: string;
    page: number | null;
    item_id: string | null;
    created_at: number;
  };
}
