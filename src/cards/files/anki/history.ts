import { FSRSBinding } from '@open-spaced-repetition/binding';
import { clamp } from 'ts-fsrs';
import { DAY, SECOND } from '../../../platform/clock.js';
import type { CardState } from '../../../platform/database/tables/cards.js';
import type { ReviewEvent } from '../../events.js';
import { NEW_SCHEDULE, RATINGS, type Rating, type Schedule } from '../../schedule.js';
import { type Memory, memoryModel } from '../../tuning/memory.js';
import { DIFFICULTY, LATEST_INSTANT, MOST_COUNT, STABILITY } from '../carried-schedule.js';
import type { Reading } from '../incoming.js';
import type { Calendar } from './calendar.js';
import type { CardRow, LogRow } from './collection.js';
import { readCardData } from './extras.js';
import { USUAL_EASE } from './schema.js';

const [LEARNING, RELEARNING, FILTERED, MANUAL] = [0, 2, 3, 4];
/** The retention that Anki's older scheduler is taken to aim at. */
const SM2_RETENTION = 0.9;
/** A due number above this is in seconds. */
const FIRST_TIMESTAMP = 1e9;

const count = (value: number) => clamp(value, 0, MOST_COUNT);

function stateOf({ type, queue }: CardRow): CardState {
  if (type === 1) return 'learning';
  // The first scheduler left a lapsed card its type, and changed only its queue.
  if (type === 3 || (type === 2 && (queue === 1 || queue === 3))) return 'relearning';
  return type === 2 ? 'review' : 'new';
}

/** Gives a replayer of a card's log into FSRS. Memory comes from the log; state and due date stay Anki's. */
export function historyReader({ now, settings }: Reading, calendar: Calendar, firstScheduler: boolean) {
  const model = memoryModel(settings);
  const converter = new FSRSBinding(settings.weights ?? undefined);

  function estimate(days: number, factor: number): Memory {
    // Under FSRS, the log has a difficulty of at most 1100 in the place of the ease.
    const ease = clamp(factor > 1100 ? factor : USUAL_EASE, 1300, 10_000) / 1000;
    const { stability, difficulty } = converter.memoryStateFromSM2(ease, clamp(days, 1, STABILITY[1]), SM2_RETENTION);
    return { stability, difficulty };
  }

  function replay(log: LogRow[]) {
    const events: ReviewEvent[] = [];
    let memory: Memory | undefined;
    let estimated = false;
    for (const { id, ease, lastIvl, factor, type } of log) {
      if (type === MANUAL && !factor) memory = undefined;
      const crammed = type === FILTERED && !factor;
      if (ease < 1 || ease > 4 || crammed || id <= 0 || id > now + DAY) continue;
      // The first scheduler had no Hard among the steps.
      const threeButtons = firstScheduler && (type === LEARNING || type === RELEARNING) && (ease === 2 || ease === 3);
      const rating = RATINGS[threeButtons ? ease : ease - 1] as Rating;
      const [last, day] = [events.at(-1), calendar.day(id)];
      let state: CardState = type === RELEARNING ? 'relearning' : 'review';
      let elapsed = day - (last?.day ?? day);
      if (type === LEARNING) {
        state = memory && (last?.state === 'new' || last?.state === 'learning') ? 'learning' : 'new';
        if (state === 'new') [memory, estimated] = [undefined, false];
      } else if (!memory) [memory, estimated, elapsed] = [estimate(lastIvl, factor), true, count(lastIvl)];
      memory = model.after(memory, elapsed, rating);
      events.push({ rating, reviewedAt: id, day, state, imported: true });
    }
    return { events, memory, estimated };
  }

  return (card: CardRow, log: LogRow[]): { schedule: Schedule; events: ReviewEvent[]; estimated?: boolean } => {
    const { events, memory, estimated } = replay(log);
    const [state, data] = [stateOf(card), readCardData(card.data)];
    if (data.lembra || state === 'new') return { schedule: data.lembra ?? NEW_SCHEDULE, events };

    const dueAt = clamp(card.due > FIRST_TIMESTAMP ? card.due * SECOND : calendar.dueAt(card.due), 0, LATEST_INSTANT);
    const logged = memory && events.at(-1)?.reviewedAt;
    const guessed = data.lrt ? data.lrt * SECOND : dueAt - (state === 'review' ? count(card.ivl) * DAY : 0);
    const lastReviewedAt = Math.round(clamp(logged ?? guessed, 0, now - 1));
    const own = data.s && data.d ? { stability: data.s, difficulty: data.d } : undefined;
    const { stability, difficulty } = (estimated ? own : undefined) ?? memory ?? own ?? estimate(card.ivl, card.factor);
    const steps = (state === 'learning' ? settings.learningStepsMinutes : settings.relearningStepsMinutes).length;
    const schedule = {
      state,
      dueAt,
      // The last three digits are the steps that remain.
      step: state === 'review' ? null : clamp(steps - (card.left % 1000), 0, Math.max(0, steps - 1)),
      reps: count(card.reps),
      lapses: count(card.lapses),
      stability: clamp(stability, ...STABILITY),
      difficulty: clamp(difficulty, ...DIFFICULTY),
      lastReviewedAt,
      scheduledDays: state === 'review' ? count(calendar.day(dueAt) - calendar.day(lastReviewedAt)) : 0,
    };
    return { schedule, events, estimated: estimated || !memory };
  };
}
