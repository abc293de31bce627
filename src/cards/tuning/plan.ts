import { DAY } from '../../platform/clock.js';
import { dayStart, firstWhere, learnerDay } from '../day.js';
import type { SchedulerSettings } from '../schedule.js';
import { type Reviewed, recallAt } from '../scheduler.js';
import { memoryModel } from './memory.js';

export type Studied = Reviewed & { id: string };

export interface Planning {
  now: number;
  timeZone: string;
  settings: SchedulerSettings;
}

/** When a card would be due with no exam. A plan moves the due date and leaves the interval, which so records it. */
export function usualDue({ state, dueAt, lastReviewedAt, scheduledDays }: Reviewed) {
  const usual = lastReviewedAt + scheduledDays * DAY;
  return state === 'review' && usual - dueAt >= DAY ? usual : dueAt;
}

/**
 * New due dates for the cards that would be under the desired retention at an exam and not come up before its day.
 * Each goes to the day with the fewest of them, among those from which one review lasts until the exam.
 */
export function bringForward(cards: Studied[], examAt: number, { now, timeZone, settings }: Planning) {
  const model = memoryModel(settings);
  const [today, examDay] = [learnerDay(now, timeZone), learnerDay(examAt, timeZone)];
  const starts = Array.from({ length: Math.max(0, examDay - today) }, (_, day) => dayStart(today + day, timeZone));
  const eve = starts.length - 1;
  const late = cards.flatMap((card) => {
    if (card.dueAt <= examAt - DAY || recallAt(card, examAt, settings) >= settings.desiredRetention) return [];
    const reviewed = learnerDay(card.lastReviewedAt, timeZone) - today;
    const soonest = Math.max(0, reviewed + 1);
    if (soonest > eve) return [];
    const lasts = (day: number) =>
      model.recall(model.after(card, day - reviewed, 'Good'), (examAt - (starts[day] ?? 0)) / DAY) >=
      settings.desiredRetention;
    return { id: card.id, first: firstWhere(soonest, eve, lasts) };
  });

  const loads = starts.map(() => 0);
  const dates = new Map<string, number>();
  // Those with the least choice choose first. Of two equal days the later does more for the exam.
  for (const { id, first } of late.sort((a, b) => b.first - a.first)) {
    let best = eve;
    for (let day = eve - 1; day >= first; day--) if ((loads[day] ?? 0) < (loads[best] ?? 0)) best = day;
    loads[best] = (loads[best] ?? 0) + 1;
    dates.set(id, starts[best] ?? now);
  }
  return dates;
}

/** Runs in a thread. The due dates that must change for these exams and no others to be planned, soonest first. */
export function planExams({
  cards,
  exams,
  ...planning
}: Planning & { cards: Studied[]; exams: { at: number; cardIds: string[] }[] }) {
  const planned = new Map(cards.map((card) => [card.id, { ...card, dueAt: usualDue(card) }]));
  for (const { at, cardIds } of exams) {
    const members = cardIds.flatMap((id) => planned.get(id) ?? []);
    const dates = bringForward(members, at, planning);
    for (const card of members) card.dueAt = dates.get(card.id) ?? card.dueAt;
  }
  return cards.flatMap(({ id, dueAt: before, lastReviewedAt }) => {
    const dueAt = planned.get(id)?.dueAt ?? before;
    return dueAt === before ? [] : { cardId: id, dueAt, lastReviewedAt };
  });
}
