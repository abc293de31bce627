import type { Output } from '../api/client';

export type Workspace = Output<'GET /workspaces'>['workspaces'][number];
export type Card = Output<'GET /workspaces/:workspaceId/cards'>['cards'][number];
export type Deck = Output<'GET /workspaces/:workspaceId/decks'>['decks'][number];
export type Queue = Output<'GET /workspaces/:workspaceId/review'>;
export type AskedCard = NonNullable<Queue['card']>;
export type Progress = Output<'GET /workspaces/:workspaceId/progress'>;
