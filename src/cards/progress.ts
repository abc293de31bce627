import { sql } from 'kysely';
import { DAY } from '../platform/clock.js';
import type { Database } from '../platform/database/database.js';
import { dayDate, dayStart, learnerDay } from './day.js';
import type { Workspace } from './workspaces.js';

const DAYS_BACK = 366;
const DAYS_AHEAD = 30;
const RETENTION_SPANS = [7, 30, 365];

const count = sql<number>`count(*)`;

/** `tested` counts reviews of learnt cards, and `recalled` those of them that were not Again: true retention. */
const history = (db: Database, { id }: Workspace, firstDay: number) =>
  db
    .selectFrom('review_events')
    .select([
      'day',
      count.as('reviews'),
      sql<number>`count(*) filter (where state = 'new')`.as('new'),
      sql<number>`count(*) filter (where state = 'review')`.as('tested'),
      sql<number>`count(*) filter (where state = 'review' and rating > 0)`.as('recalled'),
    ])
    .where('workspace_id', '=', id)
    .where('reviewed_at', '>=', (firstDay - 1) * DAY)
    .where('day', '>=', firstDay)
    .groupBy('day')
    .orderBy('day')
    .execute();

/** How many cards fall due on each of the coming days. Today's include the overdue. */
async function load(db: Database, { id }: Workspace, today: number, timeZone: string) {
  const ends = Array.from({ length: DAYS_AHEAD }, (_, ahead) => dayStart(today + ahead + 1, timeZone));
  const branches = ends.map((end, ahead) => sql`when due_at < ${end} then ${sql.lit(ahead)}`);
  const rows = await db
    .selectFrom('cards')
    .select([sql<number>`case ${sql.join(branches, sql` `)} end`.as('ahead'), count.as('due')])
    .where('workspace_id', '=', id)
    .where('due_at', '<', Math.max(...ends))
    .where('suspended', '=', 0)
    .groupBy('ahead')
    .execute();
  const due = new Map(rows.map((row) => [row.ahead, row.due]));
  return ends.map((_, ahead) => ({ date: dayDate(today + ahead), due: due.get(ahead) ?? 0 }));
}

/** `days` are those of the last `span`, and earlier ones are read only if the streak runs through them all. */
async function streakOf(
  db: Database,
  workspace: Workspace,
  today: number,
  days: { day: number }[],
  span: number,
): Promise<number> {
  const studied = new Set(days.map(({ day }) => day));
  // A streak is not broken until today has passed.
  const latest = studied.has(today) ? today : today - 1;
  let streak = 0;
  while (studied.has(latest - streak)) streak++;
  if (latest - streak > today - span) return streak;
  return streakOf(db, workspace, today, await history(db, workspace, today - 2 * span + 1), 2 * span);
}

export async function progress(db: Database, workspace: Workspace, now: number, timeZone: string) {
  const today = learnerDay(now, timeZone);
  const days = await history(db, workspace, today - DAYS_BACK + 1);
  const retention = RETENTION_SPANS.map((span) => {
    const within = days.filter(({ day }) => day > today - span);
    const sum = (field: 'tested' | 'recalled') => within.reduce((total, day) => total + day[field], 0);
    const [tested, recalled] = [sum('tested'), sum('recalled')];
    return { days: span, tested, recalled, rate: tested ? recalled / tested : null };
  });
  return {
    today: dayDate(today),
    streak: await streakOf(db, workspace, today, days, DAYS_BACK),
    days: days.map(({ day, ...counts }) => ({ date: dayDate(day), ...counts })),
    load: await load(db, workspace, today, timeZone),
    retention,
    desiredRetention: workspace.desired_retention,
  };
}
