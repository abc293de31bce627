import { z } from 'zod';
import { fitRead, fitWrite, jsonLength, MAX_REPLY_LENGTH } from '../../cards/sql/results.js';
import { executeSql, querySql } from '../../cards/sql/run.js';
import { operation } from '../operation.js';
import { inWorkspace, uuid } from './arguments.js';

/** What an envelope leaves of a reply's length for its `data`. */
export const roomIn = (envelope: object) => MAX_REPLY_LENGTH - jsonLength({ ...envelope, data: 0 }) + 1;

const room = roomIn({ ok: true });
const meta = { 'anthropic/maxResultSizeChars': MAX_REPLY_LENGTH };
const input = z.strictObject({ sql: z.string().trim().min(1), workspaceId: uuid.optional() });
const objects: z.ZodType<object[]> = z.array(z.looseObject({}));

const reply = <Single extends z.ZodRawShape>(single: Single) =>
  z.object({
    statementType: z.string(),
    resource: z.string().nullable(),
    ...z.object({ rows: objects, ...single }).partial().shape,
    statements: objects.optional(),
    statementCount: z.int().optional(),
    affectedCountTotal: z.int().nullish(),
    rowsOmitted: z.boolean().optional(),
    sqlOmitted: z.boolean().optional(),
    sql: z.string(),
    normalizedSql: z.string(),
    workspaceId: z.string(),
  });

export const sqlQuery = operation({
  name: 'sql_query',
  route: 'POST /sql/query',
  description:
    'Reads flashcards with a small SQL dialect: SHOW TABLES, DESCRIBE, SELECT. Tables: cards (card_id, front_text, back_text, tags, due_at, reps, lapses, suspended, source_ref, source_memory_id, ...), decks, review_events, workspace. ' +
    "Filter with tags OVERLAP ('a','b'), MATCH('text') or ILIKE. A deck is a saved tag filter: there is no cards.deck_id. " +
    'List tags: SELECT tag, COUNT(*) FROM cards UNNEST tags AS tag GROUP BY tag. No joins or subqueries. 100 rows a statement; page with OFFSET. More in get_guide sql_dialect.',
  permission: 'cards:read',
  tool: { title: 'Query flashcards', meta },
  input,
  output: reply({
    rowCount: z.int(),
    totalRowCount: z.int(),
    rowsTruncated: z.boolean(),
    limit: z.int().nullable(),
    offset: z.int().nullable(),
    hasMore: z.boolean(),
  }),
  run: inWorkspace(async (opened, { sql }) => fitRead(await querySql(opened, sql), room)),
  count: ({ rowCount, statementCount = 0 }) => rowCount ?? statementCount,
});

export const sqlExecute = operation({
  name: 'sql_execute',
  route: 'POST /sql/execute',
  description:
    "Writes cards and decks with INSERT, UPDATE or DELETE, as in: INSERT INTO cards (front_text, back_text, tags) VALUES ('Question?', 'Answer', ('tag')). " +
    'Writable: cards.front_text, back_text, card_type, tags, suspended, source_ref (a trecho_id); decks.name, tags. ' +
    'UPDATE and DELETE need WHERE; RETURNING is allowed. 100 rows a statement; up to 50 statements joined by ";" succeed or fail together. Read get_guide card_authoring before writing cards.',
  permission: 'cards:write',
  tool: { title: 'Change flashcards', hints: { destructiveHint: true }, meta },
  input,
  output: reply({ affectedCount: z.int() }),
  run: inWorkspace(async (opened, { sql }) => fitWrite(await executeSql(opened, sql), room)),
  count: ({ affectedCount, affectedCountTotal }) => affectedCount ?? affectedCountTotal ?? 0,
});
