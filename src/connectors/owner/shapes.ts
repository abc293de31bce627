import { z } from 'zod';
import type { Forwarded } from '../../library/forwarding.js';
import type { Memory } from '../../library/memories.js';
import { iso, isoOrNull } from '../../platform/clock.js';
import { SOURCES, STAGES, STATUSES } from '../../platform/database/tables/library.js';
import type { ErrorCode } from '../../platform/errors.js';
import { id } from '../library/arguments.js';

export { id };
export const byId = z.strictObject({ id });
export const nothing = z.object({});
/** Page and revision numbers, and offsets in a page. */
export const ordinal = z.int32().min(1);
export const span = z.strictObject({ start: z.int32().min(0), end: z.int32().min(0) });
export const collection = z.object({ id: z.string(), name: z.string() });

export const citation = z.object({
  label: z.string(),
  page: z.int().nullable(),
  printedPage: z.string().optional(),
  seconds: z.number().optional(),
  url: z.string().optional(),
  link: z.string(),
});

export const memory = z.object({
  id: z.string(),
  title: z.string(),
  source: z.enum(SOURCES),
  origin: z.string(),
  url: z.string().nullable(),
  status: z.enum(STATUSES),
  stage: z.enum(STAGES).nullable(),
  progress: z.number().describe('Of the stage, from 0 to 1'),
  error: z.object({ code: z.string() as z.ZodType<ErrorCode>, message: z.string() }).nullable(),
  revision: z.int().describe('0 until there is text to read'),
  pages: z.int(),
  unreadPages: z.array(z.int()).describe('Pictures from which OCR has read no text'),
  firstPrintedPage: z.int().nullable(),
  collections: z.array(collection),
  forwardedTo: z
    .array(z.object({ memoryId: z.string(), duplicate: z.boolean(), link: z.string() }))
    .describe('With the status "forwarded": the imports that took its place'),
  createdAt: z.string(),
  deletedAt: z.string().nullable(),
});

export const describeMemory = (row: Memory): z.output<typeof memory> => ({
  id: row.id,
  title: row.title,
  source: row.source,
  origin: row.origin,
  url: row.url,
  status: row.status,
  stage: row.stage,
  progress: row.progress,
  error: row.error_code && { code: row.error_code, message: row.error_message ?? '' },
  revision: row.revision,
  pages: row.page_count,
  unreadPages: JSON.parse(row.unread_pages),
  firstPrintedPage: row.first_printed_page,
  collections: row.collections,
  forwardedTo: JSON.parse(row.forwarded_to ?? '[]') as Forwarded[],
  createdAt: iso(row.created_at),
  deletedAt: isoOrNull(row.deleted_at),
});
