import type { DatabaseSyncInstance } from '@photostructure/sqlite';

export const PAST_DEADLINE = 'The statement ran past its deadline.';

/** SQL functions of our own, on every SQLite connection. */
export function addFunctions(db: DatabaseSyncInstance) {
  // The driver cannot interrupt a statement, but a function within it can throw.
  db.function('before_deadline', { directOnly: true }, (deadline: number) => {
    if (Date.now() > deadline) throw new Error(PAST_DEADLINE);
    return 1;
  });
}
