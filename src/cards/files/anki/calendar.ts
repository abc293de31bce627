import { DAY, HOUR, MINUTE, SECOND } from '../../../platform/clock.js';

/** Anki's default, and Lembra's. */
export const ROLLOVER_HOUR = 4;

/** What a collection's settings say of time. Offsets are minutes west of UTC. */
interface Timing {
  creationOffset?: number;
  localOffset?: number;
  rollover?: number;
}

/** A collection's days. `day` counts from 1970, as a learner's day does; a due number counts from its creation. */
export function ankiCalendar(
  createdSeconds: number,
  { creationOffset, localOffset, rollover = ROLLOVER_HOUR }: Timing,
) {
  const created = createdSeconds * SECOND;
  // With no offset, the creation time is the start of a day, in a zone within twelve hours of UTC.
  const west =
    creationOffset === undefined
      ? created - ROLLOVER_HOUR * HOUR - Math.round((created - ROLLOVER_HOUR * HOUR) / DAY) * DAY
      : creationOffset * MINUTE;
  const turn = (localOffset === undefined ? west : localOffset * MINUTE) + rollover * HOUR;
  const firstDay = Math.floor((created - west) / DAY);
  const day = (time: number) => Math.floor((time - turn) / DAY);
  return { day, dueAt: (due: number) => (firstDay + due) * DAY + turn, due: (time: number) => day(time) - firstDay };
}

export type Calendar = ReturnType<typeof ankiCalendar>;
