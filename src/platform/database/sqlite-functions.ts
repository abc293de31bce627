import type { DatabaseSyncInstance } from '@photostructure/sqlite';

/** SQL functions of our own, on every SQLite connection. */
export function addFunctions(_db: DatabaseSyncInstance) {}
