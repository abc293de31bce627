import { cardOwnerOperations } from '../cards/owner-operations.js';
import { plainFailure } from '../gate.js';
import type { Connector, Routes } from '../operation.js';
import { accountOperations } from './account.js';
import { cardFileOperations } from './card-files.js';
import { collectionOperations } from './collections.js';
import { importOperations } from './imports.js';
import { integrationOperations } from './integrations.js';
import { itemOperations } from './items.js';
import { leavingOperations } from './leaving.js';
import { memoryOperations } from './memories.js';
import { readingOperations } from './reading.js';
import { tuningOperations } from './tuning.js';

const operations = [
  ...importOperations,
  ...memoryOperations,
  ...readingOperations,
  ...itemOperations,
  ...collectionOperations,
  ...cardOwnerOperations,
  ...cardFileOperations,
  ...tuningOperations,
  ...integrationOperations,
  ...accountOperations,
  ...leavingOperations,
] as const;

/** The types that the web app's client is checked against. */
export type OwnerRoutes = Routes<typeof operations>;

/** The owner's REST API: the web app's, and that of a key with `library`. */
export const ownerConnector: Connector = {
  prefix: '/api/v1',
  operations,
  allowance: 'other',
  sessions: true,
  restFailure: (_, error) => ({ ...plainFailure(error), details: error.details }),
};
