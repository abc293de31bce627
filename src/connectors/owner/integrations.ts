import { accountOperations } from './account.js';

/** Tokens, keys, connections and their activity. */
export const integrationOperations = [...accountOperations] as const;
