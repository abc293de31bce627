import { setTimeout as sleep } from 'node:timers/promises';
import { Queue as BullQueue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { type Clock, SECOND } from '../clock.js';
import type { Database } from '../database/database.js';
import type { Lane } from '../database/tables/platform.js';
import { LEASE_MS } from '../leases.js';
import type { Log } from '../log.js';
import { reconnectDelay } from '../redis.js';
import { repeat } from '../repeat.js';
import { dueJobs, type Ticket } from './jobs.js';
import type { Queue } from './queue.js';

const SWEEP_MS = SECOND / 2;
const SWEPT_JOBS = 100;
const LOWEST_PRIORITY = 2 ** 21 - 1;

/** BullMQ waits for as long as Redis is away. Callers do not. */
const briefly = (work: Promise<unknown>) =>
  Promise.race([work.catch(() => {}), sleep(SECOND, undefined, { ref: false })]);

export function bullQueue(place: { db: Database; clock: Clock; log: Log }, url: string, prefix: string): Queue {
  const connection = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: reconnectDelay });
  // The connection reconnects by itself, and /readyz reports on Redis meanwhile.
  const ignore = () => {};
  connection.on('error', ignore);
  const queues = new Map<Lane, BullQueue<Ticket>>();

  function queueOf(lane: Lane) {
    const queue = queues.get(lane) ?? new BullQueue<Ticket>(lane, { connection, prefix }).on('error', ignore);
    queues.set(lane, queue);
    return queue;
  }

  async function offer(tickets: Ticket[]) {
    if (connection.status === 'reconnecting') return;
    for (const lane of new Set(tickets.map((ticket) => ticket.lane))) {
      const jobs = tickets
        .filter((ticket) => ticket.lane === lane)
        .map((ticket) => ({
          name: lane,
          data: ticket,
          opts: {
            // BullMQ ignores an id that it holds, so a sweep doubles nothing.
            jobId: `${ticket.id}-${ticket.claims}`,
            priority: Math.min(ticket.turn + 1, LOWEST_PRIORITY),
            removeOnComplete: true,
            removeOnFail: true,
          },
        }));
      await briefly(queueOf(lane).addBulk(jobs));
    }
  }

  return {
    offer,
    async consume(lane, concurrency, run) {
      const running = new Set<Promise<void>>();
      const track = ({ data }: { data: Ticket }) => {
        const work = run(data).finally(() => running.delete(work));
        running.add(work);
        return work;
      };
      const options = { connection, prefix, concurrency, lockDuration: LEASE_MS, stalledInterval: LEASE_MS / 2 };
      const worker = new Worker<Ticket>(lane, track, options).on('error', ignore);
      const stopSweep = repeat(
        SWEEP_MS,
        async () => offer(await dueJobs(place, lane, SWEPT_JOBS)),
        (err) => place.log.warn({ err, lane }, 'could not look for jobs'),
      );
      return async () => {
        await stopSweep();
        const closed = worker.close().catch(ignore);
        await Promise.all(running);
        await briefly(closed);
      };
    },
    async close() {
      await briefly(Promise.all([...queues.values()].map((queue) => queue.close())));
      connection.disconnect();
    },
  };
}
