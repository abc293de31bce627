import { DAY, MINUTE, SECOND } from '../platform/clock.js';

// What both better-auth's set-up and the code around it must know. Importing this loads nothing.

export const COOKIE_PREFIX = 'lembra';

/** An e-mailed code. */
export const CODE = { digits: 8, seconds: 180, attempts: 5 };

export const CONSENT_PAGE = '/oauth/consent';
/** Where better-auth sends a request that it cannot send back to its client. Nobody is really sent there. */
export const REFUSAL_PAGE = '/oauth/refused';

export const REFRESH_TOKEN_PREFIX = 'fcr_';
export const LIFETIME_MS = {
  code: 10 * MINUTE,
  accessToken: 15 * MINUTE,
  /** Each refresh starts it anew, so only a connection that nobody uses expires. */
  refreshToken: 365 * DAY,
  /** For so long after its rotation, a refresh token gives the same answer again. */
  reuse: 30 * SECOND,
};

/** A scope says what a client would like. The person decides what it gets. */
export const SCOPES = { cards: 'flashcards', library: 'memories', refresh: 'offline_access' };

/** The MCP endpoints for which tokens are issued, and what each can use. */
export const RESOURCES: Record<string, string[]> = {
  '/mcp': [SCOPES.cards, SCOPES.library],
  '/api/public/mcp': [SCOPES.library],
  '/mcp/research': [SCOPES.library],
};
export const DEFAULT_RESOURCE = '/mcp';
