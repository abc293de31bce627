import type { Lane } from '../database/tables/platform.js';
import type { Ticket } from './jobs.js';

/** Carries tickets to workers. It may lose or repeat one: the `jobs` table decides who runs what, and when. */
export interface Queue {
  /** Never fails: what it cannot deliver now, a worker's sweep finds. */
  offer(tickets: Ticket[]): Promise<void>;
  /** Hands the lane's tickets to `run`, `concurrency` at a time. The function returned waits for those under way. */
  consume(lane: Lane, concurrency: number, run: (ticket: Ticket) => Promise<void>): Promise<() => Promise<void>>;
  close(): Promise<void>;
}
