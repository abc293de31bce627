import type { SearchServices } from './engine.js';

export async function syncIndex({ db }: SearchServices, memoryId: string): Promise<void> {
  await db.deleteFrom('index_outbox').where('memory_id', '=', memoryId).execute();
}

export async function catchUpIndex(_services: SearchServices, _signal?: AbortSignal): Promise<void> {}

export async function forgetOwner({ db }: SearchServices, ownerId: string): Promise<void> {
  await db.deleteFrom('index_outbox').where('owner_id', '=', ownerId).execute();
}
