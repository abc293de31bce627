import { setImmediate as breathe } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { Meilisearch } from 'meilisearch';

const chunksOf = (pages) => pages.flatMap((page) => page.match(/.{1,600}(?=\s|$)/gs) ?? []);

/** The usual embedded search: FTS5's BM25 over 600-character chunks, called in the process. */
function plainFts5() {
  const db = new DatabaseSync(':memory:');
  db.exec("create virtual table chunks using fts5(text, tokenize='unicode61 remove_diacritics 2')");
  const select = db.prepare('select text from chunks where chunks match ? order by rank limit 8');
  return {
    name: 'bare FTS5 BM25',
    warmUp: 5,
    add: (pages) =>
      db.prepare('insert into chunks select value from json_each(?)').run(JSON.stringify(chunksOf(pages))),
    async search(query) {
      // With no turn of the event loop for minutes, the client would miss that the server has closed its connection.
      await breathe();
      const words = query.match(/[\p{L}\p{N}]+/gu).map((word) => `"${word}"`);
      return select.all(words.join(' OR '));
    },
    close: () => db.close(),
  };
}

/** Meilisearch as it comes, over the same chunks. */
function plainMeilisearch(env) {
  // A compressed reply is written in two parts, and TCP then holds the second back for 40 ms.
  const requestInit = { headers: { 'accept-encoding': 'identity' } };
  const client = new Meilisearch({
    host: env.LEMBRA_MEILI_URL,
    apiKey: env.LEMBRA_MEILI_KEY || undefined,
    requestInit,
  });
  const index = client.index(`baseline_${process.pid}`);
  let id = 0;
  let last;
  return {
    name: 'bare Meilisearch',
    warmUp: 200,
    async add(pages) {
      last = await index.addDocuments(
        chunksOf(pages).map((text) => ({ id: id++, text })),
        { primaryKey: 'id' },
      );
    },
    ready: () => client.tasks.waitForTask(last, { timeout: 3_600_000 }),
    search: async (query) => (await index.search(query, { limit: 8 })).hits,
    close: () => index.delete(),
  };
}

export const searchBaseline = (env) => (env.LEMBRA_MEILI_URL ? plainMeilisearch(env) : plainFts5());
