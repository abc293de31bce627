import type { ColumnType, Generated } from 'kysely';

/** better-auth keeps ISO text in SQLite and a timestamp in PostgreSQL. Both take ISO text. */
export type AuthDate = ColumnType<string | Date, string, string>;
/** 0 or 1 in SQLite and a boolean in PostgreSQL. Both take 0 or 1. */
export type AuthFlag = ColumnType<number | boolean, number, number>;

export const LOCALES = ['en', 'pt'] as const;
export type Locale = (typeof LOCALES)[number];

interface Stamped {
  id: string;
  createdAt: AuthDate;
  updatedAt: AuthDate;
}

interface Expiring {
  id: string;
  expiresAt: AuthDate;
}

interface Consented {
  clientId: string;
  userId: string;
  /** The id of the connection's row in `grants`. */
  referenceId: string | null;
}

interface Issued extends Consented, Expiring {
  /** Its hash. */
  token: string;
  /** A JSON list of addresses. */
  resources: string | null;
  authorizationCodeId: string | null;
}

/** Of better-auth's tables, only the columns that our own queries use. */
export interface AccountTables {
  user: Stamped & {
    name: string;
    email: string;
    emailVerified: AuthFlag;
    image: string | null;
    locale: Generated<Locale>;
    /** 1 once somebody has signed in to it. */
    claimed: Generated<number>;
  };
  session: Expiring & { userId: string };
  account: Stamped & { userId: string; providerId: string; accountId: string; password: string | null };
  verification: Expiring;
  oauthClient: Stamped & { clientId: string; name: string | null };
  oauthClientAssertion: Expiring;
  oauthConsent: Stamped & Consented;
  /** `revoked_at` is ours. better-auth sets its own `revoked` when the person merely signs out. */
  oauthAccessToken: Issued & { revoked_at: number | null };
  oauthRefreshToken: Issued & {
    rotatedAt: AuthDate | null;
    /** The tokens that took its place, encrypted, for a refresh that was sent twice. */
    rotationReplayResponse: string | null;
  };
  /** One-time links: an invitation to open an account, or the way to a new password. */
  account_links: {
    id: string;
    secret_hash: string;
    kind: 'invite' | 'reset';
    email: string;
    /** The account whose password it sets. */
    owner_id: string | null;
    expires_at: number;
  };
  /** One row for each token that was handed out for an e-mailed code. */
  code_challenges: {
    secret_hash: string;
    /** One for each mail. Its tokens share their attempts. */
    challenge_id: string;
    email: string;
    /** A hash of the network that asked. */
    network: string;
    /** `consumed`: another token of the same challenge was used. */
    state: 'open' | 'used' | 'consumed';
    attempts: number;
    expires_at: number;
  };
}
