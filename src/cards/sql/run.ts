import pLimit, { type LimitFunction } from 'p-limit';
import type { Caller } from '../../access/caller.js';
import { SECOND } from '../../platform/clock.js';
import { snapshot } from '../../platform/database/database.js';
import type { Platform } from '../../platform/platform.js';
import { editWorkspace } from '../edit.js';
import { sourceFinder } from '../sources.js';
import { keepExamPlans } from '../tuning/exams.js';
import type { Workspace } from '../workspaces.js';
import type { Read, Statement, Write } from './ast.js';
import { describeSchema } from './catalog.js';
import { dialectOf } from './dialects.js';
import { Fault, inTurn } from './fault.js';
import { normalized, parseBatch } from './parse.js';
import { jsonLength, MAX_REPLY_LENGTH, readReply, tooLarge, writeReply } from './results.js';
import { prepareSelect } from './select.js';
import { checkTime, type Session, timeError } from './session.js';
import { prepareWrite, Writer } from './writes.js';

const TIME_LIMIT_MS = 15 * SECOND;
/** Of one account's searches at once, so that its slow ones cannot take every connection. */
const SEARCHES_AT_ONCE = 4;

interface SqlCall extends Platform {
  caller: Caller;
  workspace: Workspace;
  timeLimitMs?: number;
}

const turns = new Map<string, LimitFunction>();

async function searching<Result>(session: Session, work: (session: Session) => Promise<Result>) {
  const { ownerId } = session.caller;
  const turn = turns.get(ownerId) ?? pLimit(SEARCHES_AT_ONCE);
  turns.set(ownerId, turn);
  try {
    return await turn(() => snapshot(session.db, (db) => work({ ...session, db })));
  } finally {
    setImmediate(
      () => turn.activeCount + turn.pendingCount === 0 && turns.get(ownerId) === turn && turns.delete(ownerId),
    );
  }
}

function begin({ db, clock, caller, workspace, timeLimitMs = TIME_LIMIT_MS }: SqlCall, text: string) {
  const statements = parseBatch(text);
  const deadline = Date.now() + timeLimitMs;
  const session: Session = { db, dialect: dialectOf(db), caller, workspace, now: clock(), deadline };
  return { statements, session, echo: { sql: text, normalizedSql: normalized(statements), workspaceId: workspace.id } };
}

const isWrite = (statement: Statement): statement is Write => 'returning' in statement;

function prepareRead(session: Session, read: Read) {
  if (read.kind === 'select') return prepareSelect(session, read);
  const result = describeSchema(read);
  return async () => result;
}

/** Runs a call of reads, which all see one moment of the workspace. */
export async function querySql(call: SqlCall, text: string) {
  const { statements, session, echo } = begin(call, text);
  const reads = await inTurn(text, statements, (statement) => {
    checkTime(session);
    if (!isWrite(statement)) return prepareRead(session, statement);
    throw new Fault(
      statement,
      'sql_query only reads. Send INSERT, UPDATE and DELETE to sql_execute, in a call of their own.',
    );
  });
  let length = 0;
  const results = await searching(session, (reading) =>
    inTurn(text, reads, async (read) => {
      const result = await read(reading);
      if (reads.length > 1) length += jsonLength(result);
      if (length > MAX_REPLY_LENGTH) throw tooLarge();
      return result;
    }),
  );
  return readReply(results, echo);
}

/** Runs a call of writes as one transaction. */
export async function executeSql(call: SqlCall, text: string) {
  const { statements, session, echo } = begin(call, text);
  const writes = await inTurn(text, statements, (statement, index) => {
    if (isWrite(statement)) return prepareWrite(session, statement, index);
    throw new Fault(
      statement,
      'sql_execute only writes. Send SELECT, SHOW and DESCRIBE to sql_query, or use RETURNING.',
    );
  });
  const findSource = sourceFinder(call, call.caller);
  await inTurn(text, writes, async ({ changes }) => {
    checkTime(session);
    for (const change of changes) change.source = await findSource(change.sourceRef);
  });
  const found = writes.some(({ search }) => search)
    ? await searching(session, (reading) => inTurn(text, writes, ({ search }) => search?.(reading) ?? []))
    : [];
  const apply = () =>
    editWorkspace(call, call.workspace, (edit) => {
      const writer = new Writer(session, edit);
      return inTurn(text, writes, (write, index) => writer.apply(write, found[index] ?? []));
    }).catch((error) => Promise.reject(timeError(error)));
  const mayChangeExams = writes.some(({ resource, write }) => resource === 'decks' && write.kind !== 'insert');
  return writeReply(await (mayChangeExams ? keepExamPlans(call, call.workspace, apply) : apply()), echo);
}
