import type { Platform } from '../platform/platform.js';
import type { Engine } from './engines/contract.js';
import { fts5Engine } from './engines/fts5.js';

export type { Engine };
export type SearchServices = Platform & { engine: Engine };

/** Makes no call, so it succeeds while Meilisearch is down. */
export async function openEngine({ settings: { server }, db, namespace }: Platform): Promise<Engine> {
  if (!server) return fts5Engine(db);
  return (await import('./engines/meilisearch.js')).meilisearchEngine(server, `${namespace}_chunks`);
}
