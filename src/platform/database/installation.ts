import type { Database } from './database.js';

export async function readFact(db: Database, name: string) {
  return (await db.selectFrom('installation').select('value').where('name', '=', name).executeTakeFirst())?.value;
}

export async function writeFact(db: Database, name: string, value: string) {
  await db
    .insertInto('installation')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

/** A fact that the first process to ask decides, and all others then share. */
export async function settledFact(db: Database, name: string, decide: () => string): Promise<string> {
  const known = await readFact(db, name);
  if (known !== undefined) return known;
  await db
    .insertInto('installation')
    .values({ name, value: decide() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return settledFact(db, name, decide);
}
