import type { Selectable } from 'kysely';
import type { Database, Tables } from '../database/database.js';
import type { Lane } from '../database/tables/platform.js';
import { randomId } from '../ids.js';
import { LEASE_MS, type Place } from '../leases.js';

export const LANES: readonly Lane[] = ['fetch', 'extract', 'ocr', 'fit'];

export type Job = Selectable<Tables['jobs']>;
/** An offer of a job. It is good for one claim. */
export type Ticket = Pick<Job, 'id' | 'lane' | 'turn' | 'claims'>;

/** The diagnostics channel on which a worker tells of each try of a job. */
export const JOB_ENDED = 'lembra.job';
export interface JobEnded {
  lane: Lane;
  outcome: 'done' | 'failed' | 'retried' | 'handed_back';
  ms: number;
}

/**
 * Owners take turns: a job goes one place after its owner's last, but never before the head of the lane.
 * So a newcomer's first job is next, however many another has waiting.
 */
async function nextTurn(db: Database, lane: Lane, ownerId: string) {
  const waiting = db.selectFrom('jobs').select('turn').where('lane', '=', lane).limit(1);
  const { head, last } = await db
    .selectNoFrom([
      waiting.orderBy('turn').as('head'),
      waiting.where('owner_id', '=', ownerId).orderBy('turn', 'desc').as('last'),
    ])
    .executeTakeFirstOrThrow();
  return last === null ? (head ?? 0) : last + 1;
}

/** Records a job, in the transaction that makes it necessary. Offer the ticket after the commit; a sweep would too. */
export async function addJob(
  { db, clock }: Place,
  job: { lane: Lane; ownerId: string; subject: string; payload?: object; delay?: number },
): Promise<Ticket> {
  const { lane, ownerId, subject, payload = {}, delay = 0 } = job;
  const ticket = { id: randomId(), lane, turn: await nextTurn(db, lane, ownerId), claims: 0 };
  const times = { run_at: clock() + delay, created_at: clock() };
  await db
    .insertInto('jobs')
    .values({ ...ticket, ...times, owner_id: ownerId, subject, payload: JSON.stringify(payload) })
    .execute();
  return ticket;
}

/** Jobs that nobody holds and whose time has come, in turn. */
export function dueJobs({ db, clock }: Place, lane: Lane, limit: number): Promise<Ticket[]> {
  const due = db.selectFrom('jobs').where('lane', '=', lane).where('run_at', '<=', clock());
  return due.select(['id', 'lane', 'turn', 'claims']).orderBy('turn').limit(limit).execute();
}

const row = (db: Database, { id, claims }: Ticket) =>
  db.updateTable('jobs').where('id', '=', id).where('claims', '=', claims);

export function claimJob({ db, clock }: Place, ticket: Ticket): Promise<Job | undefined> {
  return row(db, ticket)
    .where('run_at', '<=', clock())
    .set((eb) => ({ claims: ticket.claims + 1, attempts: eb('attempts', '+', 1), run_at: clock() + LEASE_MS }))
    .returningAll()
    .executeTakeFirst();
}

/** False if the job was cancelled or taken over. Inside a transaction, it keeps both from happening until the commit. */
export async function renewJob({ db, clock }: Place, job: Job) {
  const renewal = row(db, job).set({ run_at: clock() + LEASE_MS });
  return (await renewal.executeTakeFirst()).numUpdatedRows > 0;
}

/** Lets go of a job, to be claimed again after `delay`. Only a failure counts as an attempt. */
export async function releaseJob({ db, clock }: Place, job: Job, delay: number, outcome: 'failed' | 'unfinished') {
  const attempts = outcome === 'failed' ? job.attempts : job.attempts - 1;
  await row(db, job)
    .set({ run_at: clock() + delay, attempts, claims: job.claims + 1 })
    .execute();
}

/** False if the job was no longer this holder's to finish. */
export async function finishJob(db: Database, { id, claims }: Job) {
  const removal = db.deleteFrom('jobs').where('id', '=', id).where('claims', '=', claims);
  return (await removal.executeTakeFirst()).numDeletedRows > 0;
}

/** A worker that holds one of these jobs stops at its next renewal, and can commit nothing more. */
export function cancelJobs(db: Database, subject: string) {
  return db.deleteFrom('jobs').where('subject', '=', subject).returningAll().execute();
}
