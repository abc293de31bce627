import { z } from 'zod';
import { type Operation, operation } from '../operation.js';
import { accountRoutes, listWorkspacesTool } from './account.js';
import { GUIDES, TOPICS } from './guides.js';
import { reviewTools } from './review-tools.js';
import { sqlExecute, sqlQuery } from './sql-tools.js';

const getGuide = operation({
  name: 'get_guide',
  route: 'GET /guide/:topic',
  description:
    'Gives a short manual. sql_dialect: grammar, limits, examples. card_authoring: writing good cards that cite their source. bulk_authoring: big jobs. review_flow: quizzing.',
  permission: 'cards:read',
  tool: { title: 'Read a guide' },
  input: z.strictObject({ topic: z.enum(TOPICS) }),
  output: z.object({ topic: z.string(), guide: z.string() }),
  run: async (_services, _caller, { topic }) => ({ topic, guide: GUIDES[topic] }),
});

/** The seven tools, and the other routes under /v1/agent. */
export const agentOperations: readonly Operation[] = [
  sqlQuery,
  sqlExecute,
  listWorkspacesTool,
  getGuide,
  ...reviewTools,
  ...accountRoutes,
];
