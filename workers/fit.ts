import type { Handler } from './runner.js';

/** Fits the scheduler to a workspace's history. */
export const fitHandler: Handler = { work: async () => {}, failed: async () => {} };
