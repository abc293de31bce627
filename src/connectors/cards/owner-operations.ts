import { binOperations } from './owner/bin.js';
import { cardOperations } from './owner/cards.js';
import { deckOperations } from './owner/decks.js';
import { reviewOperations } from './owner/review.js';
import { sourceOperations } from './owner/sources.js';
import { workspaceOperations } from './owner/workspaces.js';

/** What the web app does with cards, under /api/v1. Credentials use the agent API, which cannot undo or restore. */
export const cardOwnerOperations = [
  ...workspaceOperations,
  ...cardOperations,
  ...binOperations,
  ...deckOperations,
  ...reviewOperations,
  ...sourceOperations,
] as const;
