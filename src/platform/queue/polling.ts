import type { Clock } from '../clock.js';
import type { Database } from '../database/database.js';
import type { Lane } from '../database/tables/platform.js';
import type { Log } from '../log.js';
import { dueJobs } from './jobs.js';
import type { Queue } from './queue.js';

/** How soon a job that another process added is seen. */
const POLL_MS: Record<Lane, number> = { fetch: 100, extract: 50, ocr: 250, fit: 1000 };

/** The embedded profile's queue: workers read the `jobs` table itself. */
export function pollingQueue(place: { db: Database; clock: Clock; log: Log }): Queue {
  const consumers = new Set<{ lane: Lane; wake(): void }>();
  return {
    async offer(tickets) {
      for (const { lane, wake } of consumers) if (tickets.some((ticket) => ticket.lane === lane)) wake();
    },
    async consume(lane, concurrency, run) {
      const running = new Map<string, Promise<void>>();
      let stopped = false;
      let looking: Promise<void> | undefined;
      async function look() {
        if (running.size >= concurrency) return;
        for (const ticket of await dueJobs(place, lane, concurrency)) {
          if (stopped || running.size >= concurrency || running.has(ticket.id)) continue;
          const done = () => {
            running.delete(ticket.id);
            wake();
          };
          running.set(ticket.id, run(ticket).finally(done));
        }
      }
      function wake() {
        if (stopped) return;
        looking ??= look()
          .catch((err) => place.log.warn({ err, lane }, 'could not look for jobs'))
          .finally(() => {
            looking = undefined;
          });
      }
      const consumer = { lane, wake };
      const timer = setInterval(wake, POLL_MS[lane]);
      consumers.add(consumer);
      wake();
      return async () => {
        stopped = true;
        clearInterval(timer);
        consumers.delete(consumer);
        await looking;
        await Promise.all(running.values());
      };
    },
    close: async () => {},
  };
}
