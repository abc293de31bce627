import { authenticate, type Presented } from '../access/authenticate.js';
import type { Caller } from '../access/caller.js';
import { MINUTE } from '../platform/clock.js';
import { asLembraError, type ErrorCode, LembraError } from '../platform/errors.js';
import type { Connector } from './operation.js';
import type { Services } from './services.js';
import { HTTP_STATUS } from './status.js';

export interface Call extends Presented {
  /** The route's pattern and a name of our own, never what the caller typed: both are written to the audit. */
  route: string;
  tool: string | null;
  allowance: Connector['allowance'];
  requestId?: string;
}

/** What the work tells the audit. A refusal that it answers by itself, rather than throws, goes in `error`. */
export interface Outcome {
  results: number;
  status?: number;
  error?: LembraError;
}

/** The reason that callers and the audit are given. A part that is away is, to them, a server error. */
export const reasonOf = ({ code }: LembraError): ErrorCode => (code === 'unavailable' ? 'server_error' : code);

export const plainFailure = (error: LembraError) => ({ error: reasonOf(error), message: error.message });

/** Whatever was thrown as an error to show, with a fault of ours logged. */
export function reported({ log }: Services, thrown: unknown, requestId?: string) {
  const error = asLembraError(thrown);
  if (HTTP_STATUS[error.code] >= 500) log.error({ err: error, requestId }, 'a call failed');
  return error;
}

async function takePlace({ limiter, settings }: Services, { grantId }: Caller, { allowance }: Call) {
  const limit = settings.rateLimit * (allowance === 'library' ? 1 : 10);
  const wait = await limiter.take(`${allowance}:${grantId}`, limit, MINUTE);
  if (!wait) return;
  const retryAfterSeconds = Math.ceil(wait / 1000);
  const message = `Over the limit of ${limit} calls a minute. Try again in ${retryAfterSeconds} s.`;
  throw new LembraError('rate_limited', message, { retryAfterSeconds });
}

/** Authenticates, limits, runs and audits one call by a credential. What it throws is a `LembraError`, already logged. */
export async function throughGate<Result>(
  services: Services,
  call: Call,
  work: (caller: Caller, outcome: Outcome) => Promise<Result>,
) {
  const outcome: Outcome = { results: 0 };
  const who = { owner_id: null as string | null, grant_id: null as string | null };
  let admitted = false;
  try {
    const caller = await authenticate(services, call, ({ id, owner_id }) =>
      Object.assign(who, { owner_id, grant_id: id }),
    );
    await takePlace(services, caller, call);
    admitted = true;
    return await work(caller, outcome);
  } catch (thrown) {
    outcome.error = reported(services, thrown, call.requestId);
    throw outcome.error;
  } finally {
    const { error, results, status = 200 } = outcome;
    services.audit.record({
      ...who,
      at: services.clock(),
      route: call.route,
      tool: call.tool,
      status: error ? HTTP_STATUS[error.code] : status,
      reason: error ? reasonOf(error) : null,
      results,
      turned_away: admitted ? 0 : 1,
    });
  }
}
