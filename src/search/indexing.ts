import { SECOND } from '../platform/clock.js';
import { among, batches, transact } from '../platform/database/database.js';
import { asLembraError, unavailable } from '../platform/errors.js';
import { tryLease, withLease } from '../platform/leases.js';
import { analyseParts } from './analysis/chunks.js';
import type { SearchServices } from './engine.js';
import { blockOf, type IndexedMemory, readUnits, type Unit } from './parts.js';
import { ensureIndex } from './stamp.js';
import { countParts, discardParts } from './statistics.js';

/** So little text is analysed sooner than a thread would start. */
const INLINE_CHARACTERS = 20_000;
const PARTS_PER_TRANSACTION = 8;
const MEMORIES_AT_ONCE = 200;
/** Whoever wrote a row syncs it at once, so a younger one needs no help. */
const GRACE_MS = SECOND / 2;

const leaseOf = (memoryId: string) => `index:${memoryId}`;

function analyse({ threads }: SearchServices, units: Unit[]) {
  const size = units.flatMap(({ pages }) => pages).reduce((sum, { text }) => sum + text.length, 0);
  if (size <= INLINE_CHARACTERS) return analyseParts(units);
  return threads.run<typeof analyseParts>('src/search/analysis/chunks.js', 'analyseParts', units);
}

/** A part is recorded before the engine gets it, so that the engine holds nothing that a retry would not find. */
async function addParts(services: SearchServices, ownerId: string, memory: IndexedMemory, units: Unit[]) {
  const analysed = await analyse(services, units);
  const parts = units.map((unit, index) => ({ ...unit, chunks: [], tally: '{}', ...analysed[index] }));
  const ids = await transact(services.db, async (tx) => {
    const shared = { owner_id: ownerId, memory_id: memory.id, revision: memory.revision };
    const rows = await tx
      .insertInto('index_parts')
      .values(parts.map(({ unit, chunks, tally }) => ({ ...shared, unit, chunks: chunks.length, tally })))
      .returning(['id', 'unit'])
      .execute();
    await countParts(
      tx,
      ownerId,
      rows.map(({ id }) => id),
    );
    return new Map(rows.map(({ id, unit }) => [unit, id]));
  });
  await services.engine.add(
    parts.map(({ unit, itemId, type, chunks }) => ({
      id: ids.get(unit) ?? 0,
      ownerId,
      memoryId: memory.id,
      itemId,
      type,
      chunks,
    })),
  );
}

async function removeParts({ db, engine }: SearchServices, ownerId: string, partIds: number[]) {
  if (partIds.length) await engine.remove(partIds);
  for (const batch of batches(partIds, PARTS_PER_TRANSACTION)) await discardParts(db, ownerId, batch);
}

/**
 * Indexes afresh whatever the outbox names, and only then removes the parts that stood for it, so search never has a
 * gap. The rows go last: after a crash at any step, the next call does it all again.
 */
async function drain(services: SearchServices, memoryId: string, lost: AbortSignal) {
  const { db } = services;
  const changes = await db.selectFrom('index_outbox').selectAll().where('memory_id', '=', memoryId).execute();
  const ownerId = changes[0]?.owner_id;
  if (!ownerId) return;
  const named = changes.flatMap(({ item_id, page }) => item_id ?? (page === null ? [] : blockOf(page)));
  const only = named.length === changes.length ? new Set(named) : undefined;
  const parts = await db.selectFrom('index_parts').select(['id', 'unit']).where('memory_id', '=', memoryId).execute();
  const memory = await db
    .selectFrom('memories')
    .select(['id', 'title', 'revision', 'page_count'])
    .where('id', '=', memoryId)
    .where('deleted_at', 'is', null)
    .where('revision', '>', 0)
    .executeTakeFirst();
  const holdOn = () => {
    if (lost.aborted) throw unavailable('The search index');
  };
  if (memory) {
    for await (const units of readUnits(db, memory, only)) {
      holdOn();
      await addParts(services, ownerId, memory, units);
    }
  }
  holdOn();
  await removeParts(
    services,
    ownerId,
    parts.flatMap(({ id, unit }) => (only?.has(unit) === false ? [] : id)),
  );
  await transact(db, async (tx) => {
    await tx
      .deleteFrom('index_outbox')
      .where(
        among(
          tx,
          'id',
          changes.map(({ id }) => id),
        ),
      )
      .execute();
    if (!only) await tx.deleteFrom('index_gaps').where('memory_id', '=', memoryId).execute();
  });
}

/** Brings the index in line with a memory's outbox rows, and returns once the engine has confirmed it. */
export async function syncIndex(services: SearchServices, memoryId: string): Promise<void> {
  await ensureIndex(services);
  await withLease(services, leaseOf(memoryId), (lost) => drain(services, memoryId, lost));
}

/** Sets up or rebuilds the engine if need be, and drains the outbox rows that nobody is working on. */
export async function catchUpIndex(services: SearchServices, signal?: AbortSignal): Promise<void> {
  const { db, clock, log } = services;
  const queued = await ensureIndex(services);
  const before = queued ? clock() : clock() - GRACE_MS;
  for (let after = ''; ; ) {
    const waiting = await db
      .selectFrom('index_outbox')
      .select('memory_id')
      .distinct()
      .where('memory_id', '>', after)
      .where('created_at', '<=', before)
      .orderBy('memory_id')
      .limit(MEMORIES_AT_ONCE)
      .execute();
    for (const { memory_id } of waiting) {
      if (signal?.aborted) return;
      after = memory_id;
      const lease = await tryLease(services, leaseOf(memory_id));
      try {
        if (lease) await drain(services, memory_id, lease.signal).finally(lease.release);
      } catch (error) {
        // One memory's fault must not hold up those behind it.
        if (asLembraError(error).code === 'unavailable') throw error;
        log.error({ err: error, memory: memory_id }, 'could not index a memory');
      }
    }
    if (waiting.length < MEMORIES_AT_ONCE) return;
  }
}

/** Removes all of an account from the index and the statistics. */
export async function forgetOwner(services: SearchServices, ownerId: string): Promise<void> {
  const { db } = services;
  await ensureIndex(services);
  const parts = db.selectFrom('index_parts').where('owner_id', '=', ownerId);
  const pending = db.selectFrom('index_outbox').select('memory_id').where('owner_id', '=', ownerId);
  for (const { memory_id } of await parts.select('memory_id').union(pending).execute()) {
    await withLease(services, leaseOf(memory_id), async () => {
      const own = await parts.select('id').where('memory_id', '=', memory_id).execute();
      await removeParts(
        services,
        ownerId,
        own.map(({ id }) => id),
      );
      await db.deleteFrom('index_outbox').where('memory_id', '=', memory_id).execute();
    });
  }
  await db.deleteFrom('index_gaps').where('owner_id', '=', ownerId).execute();
}
