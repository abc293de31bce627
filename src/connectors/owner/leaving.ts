/** An account's archive, and its deletion. */
export const leavingOperations = [] as const;
