import { z } from 'zod';
import type { Caller } from '../../access/caller.js';
import { DATA_TYPES } from '../../access/scope.js';
import { printedPage } from '../../library/citation.js';
import type { Cue } from '../../library/page.js';
import { headingsOf, pagesOf } from '../../library/pages.js';
import { requireAddress } from '../../library/passages.js';
import { requireMemory } from '../../library/visibility.js';
import type { Database } from '../../platform/database/database.js';
import { SOURCES } from '../../platform/database/tables/library.js';
import { search } from '../../search/search.js';
import { operation } from '../operation.js';
import { byId, citation, id, ordinal, span } from './shapes.js';

// These have none of the caps that keep a read-only credential to short excerpts.
const permission = 'library:write';

/** A revision above the memory's own may be half written. */
async function requireEdition(db: Database, owner: Caller, asked: { id: string; revision?: number }) {
  const memory = await requireMemory(db, owner, asked.id);
  return { ...memory, revision: Math.min(asked.revision ?? memory.revision, memory.revision) };
}

export const readingOperations = [
  operation({
    name: 'search_library',
    route: 'GET /search',
    description: 'Searches as one types: the last word may be unfinished. The ranking is the one that assistants get.',
    permission,
    input: z.strictObject({
      query: z.string().min(1).max(1000),
      memoryId: id.optional(),
      collectionId: id.optional(),
      sources: z.array(z.enum(SOURCES)).optional(),
      types: z.array(z.enum(DATA_TYPES)).optional(),
      limit: z.int().min(1).max(30).default(20),
    }),
    output: z.object({
      hits: z.array(
        z.object({
          id: z.string(),
          memoryId: z.string(),
          title: z.string(),
          source: z.enum(SOURCES),
          type: z.enum(DATA_TYPES),
          text: z.string(),
          citation,
          marks: z.array(z.tuple([z.int(), z.int()])).optional(),
        }),
      ),
    }),
    count: ({ hits }) => hits.length,
    run: async (services, owner, request) => ({ hits: await search(services, owner, { ...request, asYouType: true }) }),
  }),
  operation({
    name: 'read_pages',
    route: 'GET /memories/:id/pages',
    description: 'The whole text of some pages. A cue is its offset in the text and its second.',
    permission,
    input: z.strictObject({
      id,
      revision: ordinal.optional(),
      from: ordinal.default(1),
      count: z.int().min(1).max(200).default(20),
    }),
    output: z.object({
      revision: z.int(),
      total: z.int(),
      mediaType: z.string(),
      pages: z.array(
        z.object({
          number: z.int(),
          printedPage: z.string().optional(),
          heading: z.string().nullable(),
          cues: z.array(z.tuple([z.int(), z.number()])).nullable(),
          text: z.string(),
        }),
      ),
    }),
    async run({ db }, owner, { from, count, ...asked }) {
      const memory = await requireEdition(db, owner, asked);
      const { id, revision } = memory;
      const edition = db.selectFrom('revisions').where('memory_id', '=', id).where('number', '=', revision);
      const facts = await edition.select(['page_count as total', 'media_type as mediaType']).executeTakeFirstOrThrow();
      const rows = await pagesOf(db, memory).where('number', '>=', from).orderBy('number').limit(count).execute();
      const pages = rows.map((page) => ({
        number: page.number,
        printedPage: printedPage(memory, page),
        heading: page.heading,
        cues: page.cues ? (JSON.parse(page.cues) as Cue[]) : null,
        text: page.text,
      }));
      return { revision, ...facts, pages };
    },
  }),
  operation({
    name: 'list_headings',
    route: 'GET /memories/:id/headings',
    description: "A memory's table of contents.",
    permission,
    input: z.strictObject({ id, revision: ordinal.optional() }),
    output: z.object({ headings: z.array(z.object({ page: z.int(), title: z.string() })) }),
    run: async ({ db }, owner, asked) => ({ headings: await headingsOf(db, await requireEdition(db, owner, asked)) }),
  }),
  operation({
    name: 'read_passage',
    route: 'GET /passages/:id',
    description: "Where a trecho_id or an item's id points. A passage's id is MEMORY.REVISION.PAGE.START.LENGTH.",
    permission,
    input: byId,
    output: z.object({
      id: z.string(),
      memoryId: z.string(),
      itemId: z.string().optional(),
      text: z.string(),
      citation,
      revision: z.int().nullable(),
      page: z.int().nullable(),
      span: span.nullable(),
    }),
    run: (services, owner, { id }) => requireAddress(services, owner, id),
  }),
] as const;
