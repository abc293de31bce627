import type { Platform } from '../platform/platform.js';

export interface Engine {
  name: string;
}

export type SearchServices = Platform & { engine: Engine };

export async function openEngine({ settings }: Platform): Promise<Engine> {
  return { name: settings.server ? 'meilisearch' : 'fts5' };
}
