import type { Generated } from 'kysely';

export type Level = 'none' | 'read' | 'write';
export type GrantKind = 'token' | 'key' | 'oauth';

export interface AccessTables {
  /** What one token, key or OAuth connection may do. */
  grants: {
    id: string;
    owner_id: string;
    kind: GrantKind;
    name: string;
    /** Null for an OAuth connection, whose tokens better-auth keeps. */
    secret_hash: string | null;
    client_id: string | null;
    library: Level;
    cards: Level;
    /** A `Scope`, as JSON. */
    scope: string;
    /** The workspace that this connection selected. */
    workspace_id: string | null;
    created_at: number;
    expires_at: number | null;
    revoked_at: number | null;
    last_used_at: number | null;
  };
  audit: {
    id: Generated<number>;
    at: number;
    owner_id: string | null;
    grant_id: string | null;
    route: string;
    tool: string | null;
    status: number;
    reason: string | null;
    results: number;
    /** 1 for a call with no valid credential, or over its limit. Only so many such rows are kept. */
    turned_away: number;
  };
}
