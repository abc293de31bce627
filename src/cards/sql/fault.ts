import { LembraError } from '../../platform/errors.js';

/** A mistake at one spot of a statement. `placed` turns it into the error that the caller sees. */
export class Fault extends Error {
  constructor(
    { at }: { at: number },
    message: string,
    readonly offset = at,
  ) {
    super(message);
  }
}

/** Adds the statement's number to an error and, to a fault, its line and column in `text`. */
export function placed(error: unknown, text: string, statement: number) {
  if (error instanceof LembraError) {
    return new LembraError(error.code, `Statement ${statement}: ${error.message}`, error);
  }
  if (!(error instanceof Fault)) return error;
  const lines = text.slice(0, error.offset).split('\n');
  const position = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  const message = `Statement ${statement}, ${position}: ${error.message}`;
  return new LembraError('invalid_sql', message, {
    details: { validationIssues: [{ path: 'sql', code: 'invalid_sql', message }] },
  });
}

/** Runs `work` on each statement's part in turn, and says of a failure which statement it was. */
export async function inTurn<Part, Result>(
  text: string,
  parts: Part[],
  work: (part: Part, index: number) => Result | Promise<Result>,
) {
  const results: Result[] = [];
  try {
    for (const [index, part] of parts.entries()) results.push(await work(part, index));
  } catch (error) {
    throw placed(error, text, results.length + 1);
  }
  return results;
}

/** The caller's own words, short enough for a message. */
export const quoted = (text: string) => `"${text.length > 40 ? `${text.slice(0, 40).toWellFormed()}...` : text}"`;
