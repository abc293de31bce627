/** What the web app does with cards, under /api/v1. */
export const cardOwnerOperations = [] as const;
