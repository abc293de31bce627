/**
 * Runs `work` after `wait` ms, then `pause` ms after each run ends.
 * The function returned stops it, and waits for a run under way.
 */
export function repeat(pause: number, work: () => Promise<unknown>, onError: (error: unknown) => void, wait = 0) {
  let stopped = false;
  let running: Promise<unknown> | undefined;
  const run = () => {
    running = work()
      .catch(onError)
      .then(() => {
        if (!stopped) timer = setTimeout(run, pause);
      });
  };
  let timer = setTimeout(run, wait);
  return async () => {
    stopped = true;
    clearTimeout(timer);
    await running;
  };
}
