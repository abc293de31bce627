import { get_fuzz_range } from 'ts-fsrs';
import { DAY } from '../../platform/clock.js';
import { dayDate, dayStart, learnerDay } from '../day.js';
import { examDue } from '../exam.js';
import { memoryModel } from './memory.js';
import { bringForward, type Planning, type Studied, usualDue } from './plan.js';

/** A small deck is played through several times, until about this many cards have been. */
const SAMPLES = 4000;

/** Numbers from 0 to 1 that depend on the seed alone: a Weyl sequence through MurmurHash3's finaliser. */
export function seeded(seed: number) {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

interface Forecasting extends Planning {
  cards: Studied[];
  examAt: number;
  /** Whether the cards' due dates already follow a plan for this exam. */
  planned: boolean;
}

/**
 * Runs in a thread. Plays the days until an exam, with and without its plan, for a learner who does each review on
 * its day and remembers as the model predicts. Each card has the same luck both times.
 */
export function forecast({ cards, examAt, planned, ...planning }: Forecasting) {
  const { now, timeZone, settings } = planning;
  const model = memoryModel(settings);
  const today = learnerDay(now, timeZone);
  const daysLeft = learnerDay(examAt, timeZone) - today;
  const morning = dayStart(today, timeZone);
  const dayOf = (time: number) => Math.floor((time - morning) / DAY);
  const rounds = Math.ceil(SAMPLES / Math.max(1, cards.length));
  const recall = (card: Studied) => model.recall(card, (examAt - card.lastReviewedAt) / DAY);

  function review(card: Studied, day: number, random: () => number, exams: number[]): Studied {
    const at = examAt - (daysLeft - day) * DAY;
    const elapsed = Math.max(0, day - dayOf(card.lastReviewedAt));
    const memory =
      random() < model.recall(card, elapsed)
        ? model.after(card, elapsed, 'Good')
        : model.after(model.after(card, elapsed, 'Again'), 0, 'Good');
    let days = model.interval(memory);
    if (settings.enableFuzz && days > 2) {
      const { min_ivl, max_ivl } = get_fuzz_range(days, elapsed, settings.maximumIntervalDays);
      days = min_ivl + Math.floor(random() * (max_ivl - min_ivl + 1));
    }
    const next = { ...card, ...memory, state: 'review' as const, lastReviewedAt: at, dueAt: at + days * DAY };
    return days < daysLeft - day ? next : { ...next, dueAt: examDue(card.id, next, exams, settings) };
  }

  function play(deck: Studied[], exams: number[]) {
    const reviews = new Array<number>(daysLeft).fill(0);
    let [recalled, below] = [0, 0];
    for (let sample = 0; sample < rounds * deck.length; sample++) {
      const random = seeded(sample);
      let card = deck[sample % deck.length] as Studied;
      for (let day = Math.max(0, dayOf(card.dueAt)); day < daysLeft; day = dayOf(card.dueAt)) {
        reviews[day] = (reviews[day] ?? 0) + 1 / rounds;
        card = review(card, day, random, exams);
      }
      recalled += recall(card) / (rounds * deck.length);
      below += Number(recall(card) < settings.desiredRetention) / rounds;
    }
    return { reviews, recalled, below: Math.round(below), total: reviews.reduce((sum, count) => sum + count, 0) };
  }

  const usual = cards.map((card) => ({ ...card, dueAt: usualDue(card) }));
  const dates = planned ? undefined : bringForward(usual, examAt, planning);
  const without = play(usual, []);
  const withPlan = play(dates ? usual.map((card) => ({ ...card, dueAt: dates.get(card.id) ?? card.dueAt })) : cards, [
    examAt,
  ]);
  const extraReviews = Math.max(0, Math.round(withPlan.total - without.total));
  return {
    date: dayDate(today + daysLeft),
    daysLeft,
    desiredRetention: settings.desiredRetention,
    cards: cards.length,
    recall: {
      withoutReviews: cards.reduce((sum, card) => sum + recall(card) / cards.length, 0),
      withoutPlan: without.recalled,
      withPlan: withPlan.recalled,
    },
    belowTarget: { withoutPlan: without.below, withPlan: withPlan.below },
    extraReviews,
    extraReviewsPerDay: extraReviews / Math.max(1, daysLeft),
    days: without.reviews.map((count, day) => ({
      date: dayDate(today + day),
      withoutPlan: Math.round(count),
      withPlan: Math.round(withPlan.reviews[day] ?? 0),
    })),
  };
}
