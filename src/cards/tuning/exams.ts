import { DAY, HOUR } from '../../platform/clock.js';
import { among, batches, type Database } from '../../platform/database/database.js';
import { LembraError } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { setDueDates } from '../bulk.js';
import { dayStart, learnerDay } from '../day.js';
import { comingExams, requireDeck, updateDecks } from '../decks.js';
import { editWorkspace } from '../edit.js';
import { inDeck } from '../tags.js';
import { noSuchWorkspace, schedulerSettings, type Workspace } from '../workspaces.js';
import type { forecast } from './forecast.js';
import type { planExams, Studied } from './plan.js';

const MOST_DAYS_AHEAD = 730;
/** From the start of a learner's day to its noon. */
const MORNING = 8 * HOUR;

interface Asked {
  deckId: string;
  timeZone: string;
}

function examInstant(date: string, now: number, timeZone: string) {
  const day = Date.parse(date) / DAY;
  const ahead = day - learnerDay(now, timeZone);
  if (ahead >= 1 && ahead <= MOST_DAYS_AHEAD) return dayStart(day, timeZone) + MORNING;
  throw new LembraError(
    'invalid_argument',
    `The date of an exam must be from tomorrow to ${MOST_DAYS_AHEAD} days ahead.`,
  );
}

const cardsOf = (db: Database, workspace: Workspace, tags: string[]) =>
  db
    .selectFrom('cards')
    .where('workspace_id', '=', workspace.id)
    .where(inDeck(db, workspace, tags));

const idsOf = async (cards: ReturnType<typeof cardsOf>) =>
  (await cards.select('id').where('due_at', 'is not', null).orderBy('id').execute()).map(({ id }) => id);

async function loadStudied(db: Database, ids: string[]) {
  const cards: Studied[] = [];
  for (const batch of batches(ids, 2000)) {
    const rows = await db
      .selectFrom('cards')
      .select(['id', 'state', 'step', 'reps', 'lapses', 'stability', 'difficulty', 'due_at as dueAt'])
      .select(['last_reviewed_at as lastReviewedAt', 'scheduled_days as scheduledDays'])
      .where(among(db, 'id', batch))
      .orderBy('id')
      .execute();
    cards.push(...(rows.filter(({ state }) => state !== 'new') as Studied[]));
  }
  return cards;
}

/** Puts every card back at its usual date, and brings forward those that a coming exam needs. */
async function replan(platform: Platform, { id }: Workspace) {
  const { db, clock, threads } = platform;
  // Its settings may have changed since it was opened.
  const workspace = (await db
    .selectFrom('workspaces')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(noSuchWorkspace)) as Workspace;
  const exams = [];
  for (const { at, tags } of await comingExams(db, workspace, clock())) {
    exams.push({ at, cardIds: await idsOf(cardsOf(db, workspace, tags).where('suspended', '=', 0)) });
  }
  const cards = await loadStudied(db, await idsOf(cardsOf(db, workspace, [])));
  const planning = {
    cards,
    exams,
    now: clock(),
    timeZone: workspace.time_zone,
    settings: schedulerSettings(workspace),
  };
  await setDueDates(
    platform,
    workspace,
    await threads.run<typeof planExams>('src/cards/tuning/plan.js', 'planExams', planning),
  );
}

/**
 * To be called when cards, decks or settings change in a way that a plan may not have foreseen.
 * A change that may end an exam is passed in, so that the cards brought forward for it go back.
 */
export async function keepExamPlans<Result>(platform: Platform, workspace: Workspace, change?: () => Promise<Result>) {
  const planned = (await comingExams(platform.db, workspace, platform.clock())).length > 0;
  const result = await change?.();
  // The change is saved by now, and its caller must not be told to send it again.
  if (planned) await replan(platform, workspace).catch((err) => platform.log.error({ err }, 'an exam was not planned'));
  return result as Result;
}

/** A null date clears it. */
export async function setExam(
  platform: Platform,
  workspace: Workspace,
  { deckId, timeZone, date }: Asked & { date: string | null },
) {
  const examAt = date === null ? null : examInstant(date, platform.clock(), timeZone);
  await editWorkspace(platform, workspace, async (edit) => {
    await requireDeck(edit.db, workspace, deckId);
    await updateDecks(edit, [deckId], { examAt });
    await edit.db.updateTable('workspaces').set({ time_zone: timeZone }).where('id', '=', workspace.id).execute();
  });
  await replan(platform, workspace);
}

/** For `date`, or else for the deck's own exam. Null if it has none to come. */
export async function forecastExam(
  { db, clock, threads }: Platform,
  workspace: Workspace,
  { deckId, timeZone, date }: Asked & { date?: string },
) {
  const [deck, now] = [await requireDeck(db, workspace, deckId), clock()];
  const examAt = date ? examInstant(date, now, timeZone) : deck.examAt;
  if (examAt === null || learnerDay(examAt, timeZone) < learnerDay(now, timeZone)) return null;
  const active = cardsOf(db, workspace, deck.tags).where('suspended', '=', 0);
  const unseen = active.select(({ fn }) => fn.countAll<number>().as('newCards')).where('due_at', 'is', null);
  const cards = await loadStudied(db, await idsOf(active));
  const forecasting = {
    cards,
    examAt,
    planned: examAt === deck.examAt,
    now,
    timeZone,
    settings: schedulerSettings(workspace),
  };
  return {
    ...(await threads.run<typeof forecast>('src/cards/tuning/forecast.js', 'forecast', forecasting)),
    ...(await unseen.executeTakeFirstOrThrow()),
  };
}
