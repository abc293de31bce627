import { pathToFileURL } from 'node:url';
import { LembraError } from './errors.js';
import { builtFile } from './package.js';

export type Outcome = { value: unknown } | Pick<LembraError, 'code' | 'message' | 'details' | 'retryAfterSeconds'>;

/** An error loses its class between threads, so a refusal travels as a value. */
export default async function run({ module, name, input }: { module: string; name: string; input: unknown }) {
  const functions = await import(pathToFileURL(builtFile(module)).href);
  try {
    return { value: await functions[name](input) } satisfies Outcome;
  } catch (thrown) {
    const error = isOverflow(thrown)
      ? new LembraError('resource_limit', 'This source is nested too deeply to be read.')
      : thrown;
    if (!(error instanceof LembraError)) throw error;
    const { code, message, details, retryAfterSeconds } = error;
    return { code, message, details, retryAfterSeconds } satisfies Outcome;
  }
}

const isOverflow = (error: unknown) => error instanceof RangeError && error.message.includes('call stack');
