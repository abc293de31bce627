import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '../src/connectors/services.js';
import { MINUTE, SECOND } from '../src/platform/clock.js';
import type { Lane } from '../src/platform/database/tables/platform.js';
import { LANES } from '../src/platform/queue/jobs.js';
import { announceWorker } from '../src/platform/queue/presence.js';
import { repeat } from '../src/platform/repeat.js';
import { catchUpIndex } from '../src/search/indexing.js';
import { Sidings } from './pipeline/sidings.js';
import { type Handler, runTicket } from './runner.js';

/** Each lane's code is loaded by its first job, to keep an idle process small. */
const HANDLERS: Record<Lane, () => Promise<Handler>> = {
  fetch: async () => (await import('./pipeline/fetch.js')).fetchHandler,
  extract: async () => (await import('./pipeline/extract.js')).extractHandler,
  ocr: async () => (await import('./pipeline/ocr.js')).ocrHandler,
  fit: async () => (await import('./fit.js')).fitHandler,
};

/** On a signal to stop, how long jobs get to finish before they are handed back. */
const GRACE_MS = 5 * SECOND;

interface WorkerOptions {
  lanes?: readonly Lane[];
  /** Jobs at once, in each lane. */
  concurrency?: number;
  /** A worker that a command starts for its own imports leaves the chores to those that stay. */
  passing?: boolean;
}

/** Starts taking jobs. The function returned stops: it finishes the jobs under way, or hands them back. */
export async function startWorker(services: Services, { lanes = LANES, concurrency, passing }: WorkerOptions = {}) {
  const { queue, threads, log } = services;
  const usual: Record<Lane, number> = { fetch: 8, extract: 2 * threads.size, ocr: 1, fit: 1 };
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const presence = await announceWorker(services, lanes);
  const sidings = new Sidings();
  const stops = await Promise.all(
    lanes.map((lane) =>
      queue.consume(lane, concurrency ?? usual[lane], async (ticket) => {
        const handler = await HANDLERS[lane]();
        if (lane !== 'fetch') return runTicket(services, handler, ticket, stopping.signal);
        return sidings.run((siding) => runTicket(services, handler, ticket, stopping.signal, siding));
      }),
    ),
  );
  const warn = (what: string) => (err: unknown) => stopping.signal.aborted || log.warn({ err }, what);
  if (!passing) {
    stops.push(repeat(SECOND, () => catchUpIndex(services, stopping.signal), warn('the index could not catch up')));
    const chores = async () => (await import('./housekeeping.js')).keepHouse(services);
    const departures = async () => (await import('../src/care/deletion.js')).finishDeletions(services);
    stops.push(repeat(MINUTE, departures, warn('a deletion is not finished'), MINUTE));
    stops.push(repeat(MINUTE, chores, warn('housekeeping failed'), MINUTE));
  }
  return async () => {
    await presence?.release();
    const stopped = Promise.all(stops.map((stop) => stop())).then(() => sidings.emptied());
    await Promise.race([stopped, sleep(passing ? 0 : GRACE_MS, undefined, { ref: false })]);
    stopping.abort();
    // Indexing cannot be interrupted, but it is safe to abandon: the job's lease then runs out.
    await Promise.race([stopped, sleep(2 * SECOND, undefined, { ref: false })]);
  };
}
