import type { Insertable } from 'kysely';
import { type Clock, DAY, iso } from '../platform/clock.js';
import { among, batches, type Database, type Tables, transact } from '../platform/database/database.js';
import type { Log } from '../platform/log.js';
import type { Caller } from './caller.js';

const AUDIT_DAYS = 90;
/** Calls with no valid credential, or over their limit, cost the caller nothing: only the newest are kept. */
export const TURNED_AWAY_ROWS = 10_000;
const FLUSH_MS = 200;
const MOST_WAITING = 100_000;

type Row = Insertable<Tables['audit']>;

/** Gathers rows and writes them in small batches. No row holds a query, a text or a secret. */
export class AuditLog {
  #waiting: Row[] = [];
  #timer?: NodeJS.Timeout;
  #writing: Promise<void> = Promise.resolve();
  onRefusal?: (reason: string) => void;

  constructor(private readonly place: { db: Database; log: Log }) {}

  record(row: Row) {
    if (row.reason) this.onRefusal?.(row.reason);
    if (this.#waiting.length < MOST_WAITING) this.#waiting.push(row);
    this.#schedule();
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(async () => {
      const rows = this.#waiting.splice(0);
      let written = 0;
      try {
        for (const batch of batches(rows, 500)) {
          await transact(this.place.db, (tx) => write(tx, batch));
          written += batch.length;
        }
      } catch (err) {
        this.place.log.warn({ err }, 'audit rows wait for the database');
        this.#waiting = rows.slice(written).concat(this.#waiting);
        this.#schedule(10 * FLUSH_MS);
      }
    });
    return this.#writing;
  }

  #schedule(delay = FLUSH_MS) {
    this.#timer ??= setTimeout(() => this.flush(), delay).unref();
  }
}

async function write(tx: Database, rows: Row[]) {
  await tx.insertInto('audit').values(rows).execute();
  const used = rows.filter((row) => row.grant_id && !row.turned_away);
  const usedAt = used.at(-1)?.at;
  if (usedAt) {
    const grants = [...new Set(used.map((row) => row.grant_id ?? ''))];
    await tx
      .updateTable('grants')
      .set({ last_used_at: usedAt })
      .where(among(tx, 'id', grants))
      .execute();
  }
  if (!rows.some((row) => row.turned_away)) return;
  const turnedAway = tx
    .selectFrom('audit')
    .select('id')
    .where((eb) => eb('turned_away', '=', eb.lit(1)));
  await tx
    .deleteFrom('audit')
    .where((eb) => eb('turned_away', '=', eb.lit(1)))
    .where('id', '<=', turnedAway.orderBy('id', 'desc').limit(1).offset(TURNED_AWAY_ROWS))
    .execute();
}

export async function forgetOldCalls({ db, clock }: { db: Database; clock: Clock }) {
  const old = db
    .selectFrom('audit')
    .select('id')
    .where('at', '<', clock() - AUDIT_DAYS * DAY)
    .limit(5000);
  while ((await db.deleteFrom('audit').where('id', 'in', old).executeTakeFirst()).numDeletedRows > 0);
}

/** Newest first. `unowned` adds the calls that named no known credential, which are the operator's to see. */
export async function recentCalls(
  db: Database,
  caller: Caller,
  { limit, unowned = false }: { limit: number; unowned?: boolean },
) {
  const rows = await db
    .selectFrom('audit')
    .selectAll()
    .where((eb) => eb.or([eb('owner_id', '=', caller.ownerId), ...(unowned ? [eb('owner_id', 'is', null)] : [])]))
    .orderBy('id', 'desc')
    .limit(limit)
    .execute();
  return rows.map(({ at, owner_id, grant_id, route, tool, status, reason, results }) => {
    return { at: iso(at), owner: owner_id, token: grant_id, route, tool, status, reason, results };
  });
}
