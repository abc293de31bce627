import type { SearchServices } from './engine.js';

/** Tables that `reindex` can rebuild from the rest. */
export const DERIVED_TABLES: readonly string[] = [];

export async function reindex(
  _services: SearchServices,
  _onProgress?: (done: number, total: number) => void,
): Promise<{ memories: number }> {
  return { memories: 0 };
}

export async function checkIndex(_services: SearchServices): Promise<string[]> {
  return [];
}

export async function indexReady(_services: SearchServices): Promise<void> {}
