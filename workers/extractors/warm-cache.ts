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
  const kept = new Map<string, { value: Value; version?: number }>();
  let idle: NodeJS.Timeout | undefined;

  async function drop(key: string) {
    const entry = kept.get(key);
    kept.delete(key);
    if (entry) await close(entry.value).catch(() => {});
  }

  const keepNewest = (count: number) => Promise.all([...kept.keys()].reverse().slice(count).map(drop));

  return async <Result>(
    { key, version }: { key: string; version?: number },
    open: () => Promise<Value>,
    work: (value: Value) => Promise<Result>,
  ) => {
    clearTimeout(idle);
    try {
      if (kept.get(key)?.version !== version) await drop(key);
      const entry = kept.get(key) ?? { value: await open(), version };
      kept.delete(key);
      kept.set(key, entry);
      await keepNewest(most);
      return await work(entry.value);
    } finally {
      idle = setTimeout(keepNewest, idleMs, 0).unref();
    }
  };
}
