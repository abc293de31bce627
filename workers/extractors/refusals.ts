import { LembraError } from '../../src/platform/errors.js';

export const damaged = (what: string, cause?: unknown) =>
  new LembraError('damaged_file', `This ${what} is damaged or incomplete. Download or save it again.`, { cause });

export function checkCount(count: number, most: number, things: string) {
  if (count <= most) return;
  const [has, limit] = [count, most].map((number) => number.toLocaleString('en'));
  throw new LembraError('too_large', `This source has ${has} ${things}, and the limit is ${limit}. Split it.`);
}
