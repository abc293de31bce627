import { iso } from '../../platform/clock.js';
import type { Database } from '../../platform/database/database.js';
import type { Platform } from '../../platform/platform.js';
import { addJob, cancelJobs } from '../../platform/queue/jobs.js';
import { editWorkspace } from '../edit.js';
import { inBatches } from '../paging.js';
import { schedulerSettings, updateWorkspace, type Workspace } from '../workspaces.js';
import { keepExamPlans } from './exams.js';
import type { optimise } from './optimise.js';

const REVIEWS_NEEDED = 400;
/** Less than this is within the optimiser's own noise. */
const LEAST_IMPROVEMENT = 0.001;
const PAGE = 5000;
const FIT_SECONDS = 1800;

export const FIT_OUTCOMES = ['kept', 'not_better', 'too_little_history', 'failed'] as const;

type Result = Awaited<ReturnType<typeof optimise>>;

interface Report {
  at: string;
  outcome: (typeof FIT_OUTCOMES)[number];
  message: string;
  reviews: number;
  reviewsNeeded: number;
  comparison: NonNullable<Result['comparison']> | null;
}

/** A fit's job has its workspace for a subject. */
const isRunning = async (db: Database, { id }: Workspace) =>
  Boolean(await db.selectFrom('jobs').select('id').where('subject', '=', id).executeTakeFirst());

export async function fitState(db: Database, workspace: Workspace) {
  // In this order, a fit that is seen to have ended has its report.
  const running = await isRunning(db, workspace);
  const row = await db
    .selectFrom('workspaces')
    .select(['fsrs_weights', 'fit_report'])
    .where('id', '=', workspace.id)
    .executeTakeFirst();
  return {
    running,
    fitted: Boolean(row?.fsrs_weights),
    report: JSON.parse(row?.fit_report ?? 'null') as Report | null,
  };
}

/** Does nothing while another is under way. */
export async function startFit(platform: Platform, workspace: Workspace) {
  const job = { lane: 'fit', ownerId: workspace.owner_id, subject: workspace.id } as const;
  const tickets = await editWorkspace(platform, workspace, async (edit) =>
    (await isRunning(edit.db, workspace)) ? [] : [await addJob(edit, job)],
  );
  if (tickets.length) await platform.queue.offer(tickets);
}

const saveReport = (db: Database, { id }: Workspace, report: Report | null) =>
  db
    .updateTable('workspaces')
    .set({ fit_report: report && JSON.stringify(report) })
    .where('id', '=', id)
    .execute();

export async function resetFit(platform: Platform, workspace: Workspace) {
  await editWorkspace(platform, workspace, async ({ db }) => {
    await cancelJobs(db, workspace.id);
    await updateWorkspace(db, workspace, { weights: null });
    await saveReport(db, workspace, null);
  });
  await keepExamPlans(platform, workspace);
}

async function loadHistory(db: Database, { id }: Workspace) {
  const events = db.selectFrom('review_events').select(['id', 'card_id', 'reviewed_at', 'day', 'rating', 'state']);
  const cards = new Map<string, number>();
  const history: number[] = [];
  for await (const rows of inBatches(events.where('workspace_id', '=', id), ['reviewed_at', 'id'], PAGE)) {
    for (const { card_id, day, rating, state } of rows) {
      const card = cards.get(card_id) ?? cards.size;
      cards.set(card_id, card);
      history.push(card, day, rating, Number(state === 'new'));
    }
  }
  return new Int32Array(history);
}

function verdict({ reviews, comparison }: Result): Pick<Report, 'outcome' | 'message'> {
  if (!comparison) {
    const message = `A fit needs ${REVIEWS_NEEDED} reviews made a day or more after the card's previous one, and there are ${reviews}. Study on, or import your Anki history.`;
    return { outcome: 'too_little_history', message };
  }
  const reviewsHeld = `your latest ${comparison.heldBack} reviews`;
  return comparison.improvement >= LEAST_IMPROVEMENT
    ? {
        outcome: 'kept',
        message: `The new weights are in use: they predict ${reviewsHeld} ${(comparison.improvement * 100).toFixed(1)}% better.`,
      }
    : {
        outcome: 'not_better',
        message: `Nothing was changed: new weights predict ${reviewsHeld} no better than those in use.`,
      };
}

interface Job {
  signal: AbortSignal;
  /** Throws unless the job is still this worker's. */
  hold(tx: Database): Promise<void>;
}

export async function runFit(platform: Platform, workspace: Workspace, { signal, hold }: Job) {
  const { db, clock, threads } = platform;
  const fitting = {
    history: await loadHistory(db, workspace),
    settings: schedulerSettings(workspace),
    reviewsNeeded: REVIEWS_NEEDED,
  };
  const result = await threads.run<typeof optimise>('src/cards/tuning/optimise.js', 'optimise', fitting, {
    signal,
    seconds: FIT_SECONDS,
  });
  const { reviews, weights, comparison = null } = result;
  const report = { at: iso(clock()), ...verdict(result), reviews, reviewsNeeded: REVIEWS_NEEDED, comparison };
  await editWorkspace(platform, workspace, async (edit) => {
    await hold(edit.db);
    if (report.outcome === 'kept') await updateWorkspace(edit.db, workspace, { weights });
    await saveReport(edit.db, workspace, report);
  });
  if (report.outcome === 'kept') await keepExamPlans(platform, workspace);
}

export async function recordFailedFit({ db, clock }: Platform, workspace: Workspace, message: string) {
  await saveReport(db, workspace, {
    at: iso(clock()),
    outcome: 'failed',
    message,
    reviews: 0,
    reviewsNeeded: REVIEWS_NEEDED,
    comparison: null,
  });
}
