interface Options<Value> {
  most: number;
  idleMs: number;
  close(value: Value): Promise<unknown>;
}

/**
 * Keeps what is slow to open for a thread's next tasks, and closes it once they stop coming.
 * A thread runs one task at a time, so nothing is closed while in use.
 */
export function warmCache<Value>({ most, idleMs, close }: Options<Value>) {
  const kept = new Map<string, Value>();
  let idle: NodeJS.Timeout | undefined;

  function keepNewest(count: number) {
    for (const [key, value] of kept) {
      if (kept.size <= count) return;
      kept.delete(key);
      close(value).catch(() => {});
    }
  }

  return async <Result>(key: string, open: () => Promise<Value>, work: (value: Value) => Promise<Result>) => {
    clearTimeout(idle);
    try {
      const value = kept.get(key) ?? (await open());
      kept.delete(key);
      kept.set(key, value);
      keepNewest(most);
      return await work(value);
    } finally {
      idle = setTimeout(keepNewest, idleMs, 0).unref();
    }
  };
}
