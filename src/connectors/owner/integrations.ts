/** Tokens, keys, connections and their activity. */
export const integrationOperations = [] as const;
