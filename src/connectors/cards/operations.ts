import type { Operation } from '../operation.js';

/** The seven tools, and the other routes under /v1/agent. */
export const agentOperations: readonly Operation[] = [];
