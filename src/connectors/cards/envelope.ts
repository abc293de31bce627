import { z } from 'zod';
import { fitRead, fitWrite, type ReadReply, type WriteReply } from '../../cards/sql/results.js';
import type { ErrorCode, LembraError } from '../../platform/errors.js';
import type { Connector, Operation, ToolResult } from '../operation.js';
import { agentDocs } from './discovery.js';
import { agentOperations } from './operations.js';
import { roomIn, sqlExecute, sqlQuery } from './sql-tools.js';

const CODES: Partial<Record<ErrorCode, string>> = {
  invalid_sql: 'QUERY_INVALID_SQL',
  result_too_large: 'QUERY_RESULT_TOO_LARGE',
  time_limit: 'QUERY_TIME_LIMIT_EXCEEDED',
  review_input: 'REVIEW_INPUT_INVALID',
  review_conflict: 'REVIEW_EVENT_CONFLICT',
  review_card_mismatch: 'REVIEW_ID_CARD_MISMATCH',
  review_stale: 'REVIEW_STALE',
  workspace_required: 'WORKSPACE_SELECTION_REQUIRED',
  workspace_not_found: 'WORKSPACE_NOT_FOUND',
  workspace_id_invalid: 'WORKSPACE_ID_INVALID',
  missing_token: 'AUTH_UNAUTHORIZED',
  malformed_token: 'AGENT_API_KEY_INVALID',
  invalid_token: 'AGENT_API_KEY_INVALID',
  token_revoked: 'AGENT_API_KEY_INVALID',
  token_expired: 'AGENT_API_KEY_INVALID',
  forbidden: 'AGENT_API_KEY_REQUIRED',
  rate_limited: 'RATE_LIMITED',
  unavailable: 'SERVICE_UNAVAILABLE',
  commit_unknown: 'DATABASE_COMMIT_OUTCOME_UNKNOWN',
  server_error: 'INTERNAL_ERROR',
};

const NEXT_STEPS: Record<string, string> = {
  load_account: 'If no workspace is selected, list them with GET /v1/agent/workspaces?limit=100 and select one.',
  page_workspaces:
    'Pass nextCursor as cursor for more. Choose one with POST /v1/agent/workspaces/{workspaceId}/select.',
  sql_query: 'While hasMore is true, go on with OFFSET set to offset + rowCount.',
  sql_execute: 'The write is saved. Do not send it again.',
  next_review_card: 'If there is a card, show its front and wait for an answer. Then POST /v1/agent/reviews/reveal.',
  reveal_answer: 'Grade the answer that was given, and POST /v1/agent/reviews/submit with a new reviewId.',
  submit_review: 'The review is saved. POST /v1/agent/reviews/next for another card.',
};
const USUAL_STEP = 'Read cards with POST /v1/agent/sql/query, and write them with POST /v1/agent/sql/execute.';

const breaksSchema = ({ cause }: LembraError) => cause instanceof z.ZodError;

function wireError(error: LembraError, operation?: Operation) {
  const isBadReview = breaksSchema(error) && operation?.route?.includes('/reviews/');
  const code = CODES[isBadReview ? 'review_input' : error.code] ?? 'REQUEST_FAILED';
  return { code, message: error.message, details: error.details };
}

const asText = (text: string): ToolResult['content'] => [{ type: 'text', text }];

export const cardsConnector: Connector = {
  prefix: '/v1/agent',
  operations: agentOperations,
  allowance: 'cards',
  restSuccess({ settings }, output, operation) {
    const around = { instructions: NEXT_STEPS[operation.name] ?? USUAL_STEP, docs: agentDocs(settings.publicUrl) };
    // This envelope is longer than a tool's, and the size cap counts it.
    const room = roomIn({ ok: true, ...around });
    if (operation === sqlQuery) return { ok: true, data: fitRead(output as ReadReply, room), ...around };
    return { ok: true, data: operation === sqlExecute ? fitWrite(output as WriteReply, room) : output, ...around };
  },
  restFailure: ({ settings }, error, { requestId, operation }) => ({
    ok: false,
    data: {},
    instructions: 'error.message says what went wrong and what to do. docs.discoveryUrl says how to get a key.',
    docs: agentDocs(settings.publicUrl),
    error: wireError(error, operation),
    requestId,
  }),
  tools: {
    success: (data) => ({ content: asText(JSON.stringify({ ok: true, data })), structuredContent: { data } }),
    failure: (error) => ({
      content: asText(
        breaksSchema(error)
          ? `Invalid arguments: ${error.message}`
          : JSON.stringify({ ok: false, error: wireError(error) }),
      ),
      isError: true,
    }),
    outputSchema: ({ output }) => z.object({ data: output }),
  },
};
