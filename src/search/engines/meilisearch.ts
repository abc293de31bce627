import { setImmediate as breathe } from 'node:timers/promises';
import type { EnqueuedTaskPromise, Settings } from 'meilisearch';
import { MINUTE, SECOND } from '../../platform/clock.js';
import { batches } from '../../platform/database/database.js';
import { unavailable } from '../../platform/errors.js';
import type { ServerProfile } from '../../platform/settings.js';
import { candidateAt, type Engine, type Filter, isNarrowed, type Probe, weightOf } from './contract.js';
import { codeOf, meilisearchClient } from './meilisearch-client.js';
import { documentsOf, entryReader, plain } from './meilisearch-documents.js';

const SETTINGS: Settings = {
  searchableAttributes: ['keys'],
  displayedAttributes: ['entry'],
  filterableAttributes: ['owner', 'memory', 'type', 'part'],
  rankingRules: ['words'],
  typoTolerance: { enabled: false },
};
const STAMP_ID = 'stamp';
/** Meilisearch reads no more words of a query. */
const QUERY_WORDS = 10;
const RUNGS = 8;
/** The share of the candidates wanted that each query asks for. Returning hits costs more than finding them. */
const RUNG_SHARE = 0.5;
const READ_MS = 5 * SECOND;
const WRITE_MS = 60 * SECOND;
const TASK_WAIT = { timeout: 30 * MINUTE, interval: 20 };

/** Ids and type names only: no text of a user's gets into a filter. */
const filterOf = ({ ownerId, memoryIds, types }: Filter) =>
  Object.entries({ owner: [ownerId], memory: memoryIds, type: types })
    .flatMap(([field, values]) => (values ? `${field} IN ${JSON.stringify(values)}` : []))
    .join(' AND ');

/**
 * Meilisearch requires a query's first word and drops the others from the end. So the rarest go first, and each
 * further query starts one probe later. A probe's other keys get a query each.
 */
function ladder(filter: Filter, probes: Probe[], limit: number) {
  const firsts = probes.flatMap(({ keys }) => keys.slice(0, 1));
  // The last probe alone can add nothing, where one that weighs more is sure to fill the list.
  const last = probes.at(-1)?.weight ?? 0;
  const filled = !isNarrowed(filter) && probes.some(({ frequency, weight }) => frequency >= limit && weight > last);
  const rungs = Math.min(RUNGS, probes.length - Number(filled));
  return probes.flatMap(({ keys }, index) => [
    ...(index < rungs ? [firsts.slice(index)] : []),
    ...keys.slice(1).map((key) => [key, ...firsts.toSpliced(index, 1)]),
  ]);
}

export function meilisearchEngine(server: ServerProfile, indexUid: string): Engine {
  const [reader, writer] = [meilisearchClient(server, READ_MS), meilisearchClient(server, WRITE_MS)];
  const index = writer.index(indexUid);
  const fail = (cause: unknown): never => {
    throw unavailable('The search index', cause);
  };

  /** A write is only queued at first, and can still fail. */
  async function confirm(queued: EnqueuedTaskPromise, harmless?: string) {
    const { status, error } = await queued.waitTask(TASK_WAIT).catch(fail);
    if (status !== 'succeeded' && !(harmless && error?.code === harmless)) fail(new Error(error?.code ?? status));
  }

  async function ask(scope: Filter, wordLists: string[][], limit: number) {
    const filter = filterOf(scope);
    // The comma keeps neighbours from being tried as one word, and the last space keeps the last from being a prefix.
    const queries = wordLists.map((words) => {
      const q = `${words.slice(0, QUERY_WORDS).map(plain).join(', ')} `;
      return { indexUid, q, filter, limit };
    });
    const { results } = await reader.multiSearch({ queries }).catch(fail);
    return results.map(({ hits }) => (hits as unknown as { entry: string }[]).map(({ entry }) => entry));
  }

  return {
    async find(filter, probes, limit) {
      const [queries, read] = [ladder(filter, probes, limit), entryReader(probes)];
      // Meilisearch answers a call's queries one after another, and two calls side by side.
      const halves = Array.from(batches(queries, Math.ceil(queries.length / 2)), async (half) =>
        (await ask(filter, half, Math.ceil(limit * RUNG_SHARE))).flat().map(read),
      );
      const found = new Map((await Promise.all(halves)).flat());
      return Array.from(found, ([place, matched]) => ({ place, matched, weight: weightOf(matched, probes) }))
        .sort((a, b) => b.weight - a.weight)
        .slice(0, limit)
        .map(({ place, matched }) => candidateAt(place, matched));
    },

    async occurring(filter, keys) {
      const hits = await ask(
        filter,
        keys.map((key) => [key]),
        1,
      );
      return keys.filter((_, position) => hits[position]?.length);
    },

    async add(parts) {
      let lines = '';
      for (const part of parts) {
        lines += documentsOf(part);
        // The process may be answering searches too. In a thread, this would wait in line behind extraction.
        if (part.chunks.length > 1) await breathe();
      }
      if (lines) await confirm(index.addDocumentsFromString(lines, 'application/x-ndjson', { primaryKey: 'id' }));
    },

    remove: (partIds) => confirm(index.deleteDocuments({ filter: `part IN [${partIds}]` })),
    removeBefore: (partId) => confirm(index.deleteDocuments({ filter: `part < ${partId}` })),

    async reset() {
      await confirm(writer.deleteIndex(indexUid), 'index_not_found');
      await confirm(index.updateSettings(SETTINGS));
    },

    size: async () => (await index.getDocuments({ filter: 'part > 0', limit: 0 }).catch(fail)).total,

    async readStamp() {
      try {
        return (await reader.index<{ stamp: string }>(indexUid).getDocument(STAMP_ID)).stamp;
      } catch (error) {
        const code = codeOf(error);
        return code === 'index_not_found' || code === 'document_not_found' ? undefined : fail(error);
      }
    },
    writeStamp: (stamp) => confirm(index.addDocuments([{ id: STAMP_ID, stamp }], { primaryKey: 'id' })),
  };
}
