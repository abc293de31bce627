const seconds = Number(process.env.FUZZ_SECONDS);

/** fast-check's options: a quick seeded run, or with `FUZZ_SECONDS` set, new inputs for that long. */
export const runs = (numRuns: number) =>
  seconds ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 } : { numRuns, seed: 4840 };
