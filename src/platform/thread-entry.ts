import { pathToFileURL } from 'node:url';
import { type ErrorCode, LembraError } from './errors.js';
import { builtFile } from './package.js';

export type Outcome = { value: unknown } | { code: ErrorCode; message: string; details?: Record<string, unknown> };

/** An error loses its class between threads, so a refusal travels as a value. */
export default async function run({ module, name, input }: { module: string; name: string; input: unknown }) {
  const functions = await import(pathToFileURL(builtFile(module)).href);
  try {
    return { value: await functions[name](input) } satisfies Outcome;
  } catch (error) {
    if (!(error instanceof LembraError)) throw error;
    return { code: error.code, message: error.message, details: error.details } satisfies Outcome;
  }
}
