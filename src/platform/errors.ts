/** Every way in which Lembra refuses or fails. Only the edges map these to a status or a wire name. */
export type ErrorCode =
  // Credentials
  | 'missing_token'
  | 'malformed_token'
  | 'invalid_token'
  | 'token_revoked'
  | 'token_expired'
  | 'rate_limited'
  | 'scope_memory'
  | 'scope_data_type'
  | 'forbidden'
  // Any call
  | 'invalid_argument'
  | 'not_found'
  | 'conflict'
  | 'too_large'
  | 'unknown_tool'
  | 'unsupported_method'
  | 'unavailable'
  | 'server_error'
  // Imports. Of these only `fetch_failed` may pass by itself, so only it is retried.
  | 'password_required'
  | 'password_wrong'
  | 'empty_source'
  | 'damaged_file'
  | 'unknown_format'
  | 'resource_limit'
  | 'blocked_address'
  | 'blocked_by_site'
  | 'page_missing'
  | 'fetch_failed'
  | 'no_captions'
  | 'video_blocked'
  // Cards
  | 'invalid_sql'
  | 'result_too_large'
  | 'time_limit'
  | 'review_input'
  | 'review_conflict'
  | 'review_card_mismatch'
  | 'review_stale'
  | 'workspace_required'
  | 'workspace_not_found'
  | 'workspace_id_invalid'
  | 'commit_unknown';

interface ErrorExtras {
  cause?: unknown;
  /** Facts that a program can act on. They reach the caller. */
  details?: Record<string, unknown>;
  retryAfterSeconds?: number;
}

/** The message is for the person: it names the cause and the way to mend it, and holds no internals. */
export class LembraError extends Error {
  readonly details?: Record<string, unknown>;
  readonly retryAfterSeconds?: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    { cause, details, retryAfterSeconds }: ErrorExtras = {},
  ) {
    super(message, { cause });
    this.details = details;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

const DISK_FULL = /^(ENOSPC|EDQUOT|EFBIG):|^database or disk is full|^disk I\/O error|No space left on device$/;
/** A container that is down has no name. The codes of five characters are PostgreSQL's. */
const UNREACHABLE =
  /^(E(CONN(REFUSED|RESET)|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|(HOST|NET)UNREACH)|57P0[123]|53300|08\d{3})$/;
const CONNECTION_LOST =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|^database is locked/;

/** Whatever was thrown, as an error that may be shown. */
export function asLembraError(cause: unknown): LembraError {
  if (cause instanceof LembraError) return cause;
  const { code = '', message = '' } = (cause ?? {}) as { code?: string; message?: string };
  if (code === '53100' || DISK_FULL.test(message)) {
    return new LembraError('unavailable', 'The disk is full, or failing. Free some space and try again.', { cause });
  }
  if (UNREACHABLE.test(code) || CONNECTION_LOST.test(message)) return unavailable('The database', cause);
  return new LembraError('server_error', 'Something went wrong on the server. Try again.', { cause });
}

export function unavailable(part: string, cause?: unknown): LembraError {
  return new LembraError('unavailable', `${part} cannot be reached. Try again shortly.`, {
    cause,
    retryAfterSeconds: 5,
  });
}
