import { SECOND } from '../../src/platform/clock.js';
import type { Job } from '../../src/platform/queue/jobs.js';

const PATIENCE_MS = 3 * SECOND;
const MOST_ASIDE = 200;
const MOST_ASIDE_EACH = 8;

export interface Siding {
  /** False for a job that must not start now. */
  admit(job: Job): boolean;
  /** Says that the job now waits on a site. */
  waiting(): void;
}

/**
 * A slow site costs a worker only a socket, so a fetch that lasts is set aside and gives up its place in the lane.
 * An owner with several set aside starts no more for now: one person's slow links hold up nobody else's.
 */
export class Sidings {
  readonly #aside = new Map<Promise<void>, string>();

  /** Resolves once the work ends, or is set aside. */
  run(work: (siding: Siding) => Promise<void>) {
    return new Promise<void>((free) => {
      let owner = '';
      let timer: NodeJS.Timeout | undefined;
      const setAside = () => {
        if (this.#aside.size >= MOST_ASIDE) return;
        this.#aside.set(running, owner);
        free();
      };
      const running = work({
        admit: ({ owner_id }) => {
          owner = owner_id;
          return [...this.#aside.values()].filter((each) => each === owner).length < MOST_ASIDE_EACH;
        },
        waiting: () => {
          timer ??= setTimeout(setAside, PATIENCE_MS);
        },
      }).finally(() => {
        clearTimeout(timer);
        this.#aside.delete(running);
        free();
      });
    });
  }

  async emptied() {
    await Promise.all(this.#aside.keys());
  }
}
