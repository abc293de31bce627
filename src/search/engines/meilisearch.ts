import { type EnqueuedTaskPromise, Meilisearch, MeilisearchApiError, type Settings } from 'meilisearch';
import { MINUTE, SECOND } from '../../platform/clock.js';
import { unavailable } from '../../platform/errors.js';
import type { ServerProfile } from '../../platform/settings.js';
import { digestOf } from '../analysis/digest.js';
import { candidateAt, type Engine, type Filter, formatPlace, type Probe, weightOf } from './contract.js';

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
const RUNGS = 6;
/** The share of the candidates wanted that each query asks for. Returning hits costs more than finding them. */
const RUNG_SHARE = 0.4;
const READ_MS = 5 * SECOND;
const WRITE_MS = 60 * SECOND;
const TASK_WAIT = { timeout: 30 * MINUTE, interval: 20 };

/** Meilisearch's tokenizer would split or change any key that is not plain letters and digits. */
const plain = (key: string) => (/^[a-z0-9]+$/.test(key) ? key : `0${digestOf(key).toString(36)}`);

/** Ids and type names only: no text of a user's gets into a filter. */
const filterOf = ({ ownerId, memoryIds, types }: Filter) =>
  Object.entries({ owner: [ownerId], memory: memoryIds, type: types })
    .flatMap(([field, values]) => (values ? `${field} IN ${JSON.stringify(values)}` : []))
    .join(' AND ');

/**
 * Meilisearch requires a query's first word and drops the others from the end. So the rarest go first, and each
 * further query starts one probe later. A probe's other keys get a query each.
 */
function ladder(probes: Probe[]) {
  const firsts = probes.flatMap(({ keys }) => keys.slice(0, 1));
  return probes.flatMap(({ keys }, index) => [
    ...(index < RUNGS ? [firsts.slice(index)] : []),
    ...keys.slice(1).map((key) => [key, ...firsts.toSpliced(index, 1)]),
  ]);
}

export function meilisearchEngine({ meiliUrl, meiliKey }: ServerProfile, indexUid: string): Engine {
  // A compressed reply is written in two parts, and TCP then holds the second back for 40 ms.
  const requestInit = { headers: { 'accept-encoding': 'identity' } };
  const client = (timeout: number) => new Meilisearch({ host: meiliUrl, apiKey: meiliKey, timeout, requestInit });
  const [reader, writer] = [client(READ_MS), client(WRITE_MS)];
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
      const sought = probes.map(({ keys }) => keys.map((key) => ` ${plain(key)} `));
      const entries = new Set((await ask(filter, ladder(probes), Math.ceil(limit * RUNG_SHARE))).flat());
      return Array.from(entries, (entry) => {
        const [place = '', keys = ''] = entry.split('|');
        const has = (own: string[]) => Number(own.some((key) => keys.includes(key)));
        const matched = sought.reduce((mask, own, bit) => mask | (has(own) << bit), 0);
        return { place, matched, weight: weightOf(matched, probes) };
      })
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
      const documents = parts.flatMap((part) =>
        part.chunks.map((chunk, position) => {
          // An array is indexed over twice as fast as a string, and a string is returned twice as fast as an array.
          const keys = chunk.keys.split(' ').map(plain);
          const entry = `${formatPlace(part, chunk)}| ${keys.join(' ')} `;
          const { id, ownerId: owner, memoryId: memory, type } = part;
          return { id: `${id}-${position}`, part: id, owner, memory, type, keys, entry };
        }),
      );
      if (documents.length) await confirm(index.addDocuments(documents, { primaryKey: 'id' }));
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
        const code = error instanceof MeilisearchApiError ? error.cause?.code : undefined;
        return code === 'index_not_found' || code === 'document_not_found' ? undefined : fail(error);
      }
    },
    writeStamp: (stamp) => confirm(index.addDocuments([{ id: STAMP_ID, stamp }], { primaryKey: 'id' })),
  };
}
