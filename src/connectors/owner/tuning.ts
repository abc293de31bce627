/** Fitting the scheduler, and exam dates. */
export const tuningOperations = [] as const;
