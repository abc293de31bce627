import { z } from 'zod';
import { MAX_NAME_LENGTH, MAX_TAGS, MAX_TEXT_LENGTH } from '../../cards/card.js';
import { isTimeZone } from '../../cards/day.js';
import { carriedSchedule } from '../../cards/files/carried-schedule.js';
import { UUID } from '../../cards/ids.js';
import { parseAddress } from '../../library/address.js';
import { MAX_ITEM_TEXT } from '../../library/items.js';
import { CARD_STATES } from '../../platform/database/tables/cards.js';
import { ITEM_TYPES, SOURCES, STAGES } from '../../platform/database/tables/library.js';
import type { ErrorCode } from '../../platform/errors.js';
import { MAX_SECTIONS } from '../../platform/limits.js';

export const ARCHIVE_ROOT = 'lembra-account';
export const ARCHIVE_MANIFEST = 'archive.json';
/** Rises when a release could misread what a later one writes. */
export const ARCHIVE_VERSION = 1;

const text = (most: number) =>
  z
    .string()
    .max(most)
    .refine((given) => !given.includes('\0') && given.isWellFormed(), 'holds a NUL or half of a character');
const filled = (most: number) => text(most).regex(/\S/, 'is blank');
const shortId = z.string().regex(/^[0-9a-z]{1,24}$/);
const uuid = z.string().regex(UUID);
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const count = z.int32().min(0);
const pageNumber = count.min(1).max(MAX_SECTIONS);
const revision = count.max(999_999);
const flag = z.literal([0, 1]);
/** The years 1900 to 9999. */
const time = z.int().min(-2_208_988_800_000).max(253_402_300_799_999);
const link = text(8000).pipe(z.url({ protocol: /^https?$/ }));
const mediaType = z
  .string()
  .max(200)
  .regex(/^[\w.+-]+\/[\w.+-]+(;[ -~]*)?$/);
const tags = z.array(text(MAX_NAME_LENGTH)).max(MAX_TAGS);
const steps = z.array(z.int().min(1).max(1439)).max(10);

/** A column of JSON text. Only what the schema knows is kept. */
const json = (schema: z.ZodType) =>
  z
    .string()
    .transform((given, { issues }) => {
      try {
        return JSON.parse(given) as unknown;
      } catch {
        issues.push({ code: 'custom', message: 'is not JSON', input: given });
        return z.NEVER;
      }
    })
    .pipe(schema)
    .transform((value) => JSON.stringify(value));

const note = text(MAX_TEXT_LENGTH).nullable();

/**
 * What an archive holds under `records/`, parents before children. No record names an owner: all go to the account
 * that imports them. But for `cards`, each kind is some columns of the table of that name.
 */
export const RECORDS = {
  memories: z.object({
    id: shortId,
    title: text(8000),
    titled: flag,
    source: z.enum(SOURCES),
    origin: text(8000),
    url: link.nullable(),
    link_key: hash.nullable(),
    file_key: hash.nullable(),
    status: z.enum(['queued', 'working', 'ready', 'failed']),
    stage: z.enum(STAGES).nullable(),
    error_code: (z.string().regex(/^[a-z_]{1,40}$/) as z.ZodType<ErrorCode>).nullable(),
    error_message: text(8000).nullable(),
    upload: json(
      z.object({
        hash,
        name: text(8000),
        contentType: text(8000).optional(),
        url: link.optional(),
        title: text(8000).optional(),
      }),
    ).nullable(),
    revision,
    unread_pages: json(z.array(pageNumber)),
    first_printed_page: z.int32().nullable(),
    created_at: time,
    deleted_at: time.nullable(),
  }),
  revisions: z.object({
    memory_id: shortId,
    number: revision.min(1),
    file_hash: hash,
    file_name: text(8000),
    media_type: mediaType,
    text_hash: hash.or(z.literal('')),
    page_count: pageNumber,
    created_at: time,
  }),
  pages: z.object({
    memory_id: shortId,
    revision,
    number: pageNumber,
    label: note,
    heading: note,
    anchor: note,
    cues: json(z.array(z.tuple([count, z.number().min(0)]))).nullable(),
    text: text(2 ** 25),
  }),
  items: z.object({
    id: shortId,
    memory_id: shortId,
    type: z.enum(ITEM_TYPES),
    text: text(MAX_ITEM_TEXT),
    revision: revision.nullable(),
    page: pageNumber.nullable(),
    span_start: count.nullable(),
    span_end: count.nullable(),
    done_at: time.nullable(),
    created_at: time,
  }),
  collections: z.object({ id: shortId, name: filled(MAX_NAME_LENGTH) }),
  collection_members: z.object({ collection_id: shortId, position: count, memory_id: shortId }),
  media: z.object({ hash, name: text(8000), media_type: mediaType.regex(/^(image|audio|video)\//), size: count }),
  workspaces: z.object({
    id: uuid,
    name: filled(MAX_NAME_LENGTH),
    created_at: time,
    desired_retention: z.number().min(0.7).max(0.99),
    learning_steps: json(steps),
    relearning_steps: json(steps),
    maximum_interval_days: count.min(1).max(36_500),
    enable_fuzz: flag,
    new_cards_per_day: count.nullable(),
    fsrs_weights: json(z.array(z.number()).length(21)).nullable(),
    time_zone: text(100).refine(isTimeZone, 'is not a time zone'),
  }),
  decks: z.object({
    id: uuid,
    workspace_id: uuid,
    name: filled(MAX_NAME_LENGTH),
    tags: json(tags),
    exam_at: time.nullable(),
    created_at: time,
    updated_at: time,
  }),
  cards: z.object({
    id: uuid,
    workspace_id: uuid,
    /** Set for a card in the bin. */
    deleted_at: time.nullable(),
    frontText: filled(MAX_TEXT_LENGTH),
    backText: text(MAX_TEXT_LENGTH),
    cardType: filled(MAX_NAME_LENGTH),
    tags: tags.transform((list) => [...new Set(list)]),
    suspended: z.boolean(),
    source: z
      .object({
        ref: text(100).refine(parseAddress, 'is not an address'),
        memoryId: shortId,
        revision: revision.nullable(),
        page: pageNumber.nullable(),
      })
      .nullable(),
    schedule: carriedSchedule,
    metadata: z.object({
      version: z.literal(1),
      source: z.object({ label: note, author: note, comment: note, createdAt: note, importedAt: note, importId: note }),
    }),
    importKey: text(500).nullable(),
    createdAt: time,
    updatedAt: time,
  }),
  review_events: z.object({
    id: uuid,
    workspace_id: uuid,
    card_id: uuid,
    replica_id: uuid,
    client_event_id: text(500),
    rating: count.max(3),
    reviewed_at: time,
    day: z.int32(),
    imported: flag,
    state: z.enum(CARD_STATES),
    previous: json(carriedSchedule).nullable(),
  }),
};

export type Kind = keyof typeof RECORDS;
export type Archived<Of extends Kind> = z.output<(typeof RECORDS)[Of]>;
