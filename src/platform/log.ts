import { type Logger, pino } from 'pino';
import type { Settings } from './settings.js';

export type Log = Logger;

/** Drivers quote values in their messages, so an error is logged by its kind and stack frames, never its message. */
function describe(error: unknown): unknown {
  if (!(error instanceof Error)) return undefined;
  return {
    type: error.constructor.name,
    code: (error as { code?: unknown }).code,
    frames: error.stack?.match(/^ {4}at .*/gm)?.map((frame) => frame.trim()),
    cause: describe(error.cause),
  };
}

/** JSON lines on standard error. No line may hold a user's text or a secret. */
export const createLog = ({ logLevel }: Settings): Log =>
  pino({ level: logLevel, serializers: { err: describe } }, process.stderr);
