import { LRUCache } from 'lru-cache';
import { DAY, HOUR } from '../platform/clock.js';

/** A session that runs past midnight still belongs to the day on which it began. */
const DAY_TURNS_AT = 4 * HOUR;

const offsetFormats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 100,
  memoMethod: (timeZone) => new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }),
});

export function isTimeZone(name: string) {
  try {
    // Newer runtimes also take a bare offset, which is no IANA name.
    return /^[a-z]/i.test(name) && Boolean(offsetFormats.memo(name));
  } catch {
    return false;
  }
}

/** The learner's day at an instant, counted from 1970-01-01. */
export function learnerDay(time: number, timeZone: string) {
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(offsetFormats.memo(timeZone).format(time)) ?? [];
  const offset = (sign === '-' ? -HOUR : HOUR) * (Number(hours) + Number(minutes) / 60);
  return Math.floor((time + offset - DAY_TURNS_AT) / DAY);
}

/** The instant at which a learner's day begins. */
export function dayStart(day: number, timeZone: string) {
  const utc = day * DAY + DAY_TURNS_AT;
  return firstWhere(utc - DAY, utc + DAY, (time) => learnerDay(time, timeZone) >= day);
}

/** The least whole number from `low` for which a test holds that, once true, stays true. `high` if there is none. */
export function firstWhere(low: number, high: number, holds: (value: number) => boolean): number {
  if (low >= high) return high;
  const middle = Math.floor((low + high) / 2);
  return holds(middle) ? firstWhere(low, middle, holds) : firstWhere(middle + 1, high, holds);
}

export const dayDate = (day: number) => new Date(day * DAY).toISOString().slice(0, 10);
