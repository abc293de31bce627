import { plainFailure } from '../gate.js';
import type { Connector } from '../operation.js';
import { agentOperations } from './operations.js';

export const cardsConnector: Connector = {
  prefix: '/v1/agent',
  operations: agentOperations,
  allowance: 'cards',
  restFailure: (_, error) => plainFailure(error),
};
