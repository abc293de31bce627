import { SECOND } from '../../src/platform/clock.js';
import type { Job } from '../../src/platform/queue/jobs.js';

const PATIENCE_MS = 3 * SECOND;
const MOST_ASIDE = 200;
const MOST_ASIDE_EACH = 8;

/**
 * A slow site costs a worker only a socket, so a fetch that lasts is set aside and gives up its place in the lane.
 * An owner with several set aside starts no more for now: one person's slow links hold up nobody else's.
 */
export class Sidings {
  readonly #aside = new Map<Promise<void>, string | undefined>();

  /** Resolves once the work ends or is set aside. `work` asks `admit` whether the job that it claimed may start. */
  run(work: (admit: (job: Job) => boolean) => Promise<void>) {
    let owner: string | undefined;
    const running = work(({ owner_id }) => {
      owner = owner_id;
      return [...this.#aside.values()].filter((each) => each === owner).length < MOST_ASIDE_EACH;
    });
    return new Promise<void>((free) => {
      const timer = setTimeout(() => {
        if (this.#aside.size >= MOST_ASIDE) return;
        this.#aside.set(running, owner);
        free();
      }, PATIENCE_MS);
      running.finally(() => {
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
