import { channel } from 'node:diagnostics_channel';
import type { Services } from '../src/connectors/services.js';
import { MINUTE, SECOND } from '../src/platform/clock.js';
import type { Database } from '../src/platform/database/database.js';
import { asLembraError, LembraError } from '../src/platform/errors.js';
import { RENEWAL_MS } from '../src/platform/leases.js';
import {
  claimJob,
  finishJob,
  JOB_ENDED,
  type Job,
  type JobEnded,
  releaseJob,
  renewJob,
  type Ticket,
} from '../src/platform/queue/jobs.js';
import type { Siding } from './pipeline/sidings.js';

/** Failures that may pass, and deaths of the worker, after which a job is given up. */
const MOST_FAILURES = 4;
const MOST_ATTEMPTS = 12;
/** How long a job waits that its worker did not admit. */
const PUT_OFF_MS = 15 * SECOND;

export interface Run {
  services: Services;
  job: Job;
  /** Aborts when the job is cancelled or taken over, or the worker must stop. */
  signal: AbortSignal;
  /** Call it in each transaction that writes: it throws unless the job is still this worker's. */
  hold(tx: Database): Promise<void>;
  /** In the fetch lane only. */
  siding?: Siding;
}

/** A job may run more than once, so its work must be safe to repeat. */
export interface Handler {
  work(run: Run): Promise<void>;
  /** Records that the job was given up. */
  failed(run: Run, error: LembraError): Promise<void>;
}

/** How long until a failed job is tried again, or nothing if it should not be. */
function backOff({ code, retryAfterSeconds = 0 }: LembraError, { attempts }: Job) {
  if ((code !== 'fetch_failed' && code !== 'server_error') || attempts >= MOST_FAILURES) return undefined;
  return Math.max(3 ** (attempts - 1) * SECOND, Math.min(retryAfterSeconds * SECOND, 5 * MINUTE));
}

async function attempt(handler: Handler, run: Run): Promise<JobEnded['outcome']> {
  const { services, job, signal } = run;
  const handBack = (delay: number) => releaseJob(services, job, delay, 'unfinished').then(() => 'handed_back' as const);
  let outcome: 'done' | 'failed' = 'done';
  try {
    if (job.attempts > MOST_ATTEMPTS)
      throw new LembraError('resource_limit', 'The worker died each time that it tried this.');
    await handler.work(run);
  } catch (thrown) {
    if (signal.aborted) return handBack(0);
    const error = asLembraError(thrown);
    const ours = error.code === 'server_error' || error.code === 'unavailable';
    services.log[ours ? 'error' : 'debug']({ err: error, job: job.id, lane: job.lane }, 'a job failed');
    // A part that is away is no fault of the job's, which waits for as long as it takes.
    if (error.code === 'unavailable') return handBack(2 * SECOND);
    const delay = backOff(error, job);
    if (delay) return releaseJob(services, job, delay, 'failed').then(() => 'retried');
    await handler.failed(run, error);
    outcome = 'failed';
  }
  await finishJob(services.db, job);
  return outcome;
}

/** Claims a job, keeps its lease while it runs, and settles what comes of it. Never throws. */
export async function runTicket(
  services: Services,
  handler: Handler,
  ticket: Ticket,
  stopping: AbortSignal,
  siding?: Siding,
) {
  const lost = new AbortController();
  const abort = () => lost.abort();
  let renewal: NodeJS.Timeout | undefined;
  try {
    const job = stopping.aborted ? undefined : await claimJob(services, ticket);
    if (!job) return;
    if (siding && !siding.admit(job)) return await releaseJob(services, job, PUT_OFF_MS, 'unfinished');
    const hold = async (db: Database) => {
      if (!(await renewJob({ ...services, db }, job))) abort();
      lost.signal.throwIfAborted();
    };
    renewal = setInterval(() => hold(services.db).catch(() => {}), RENEWAL_MS);
    stopping.addEventListener('abort', abort);
    if (stopping.aborted) abort();
    const started = performance.now();
    const outcome = await attempt(handler, { services, job, signal: lost.signal, hold, siding });
    channel(JOB_ENDED).publish({ lane: job.lane, outcome, ms: performance.now() - started } satisfies JobEnded);
  } catch (err) {
    // The lease runs out, and the job is claimed again.
    if (!lost.signal.aborted) services.log.error({ err, job: ticket.id }, 'a job could not be settled');
  } finally {
    clearInterval(renewal);
    stopping.removeEventListener('abort', abort);
  }
}
