import { sql } from 'kysely';
import type { Caller } from '../../access/caller.js';
import { spell, spellTags } from '../../cards/spelling.js';
import { MAX_WORKSPACES, type Workspace, withRoster, workspacesOf } from '../../cards/workspaces.js';
import { batches, type Database } from '../../platform/database/database.js';
import { LembraError } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { idsOf, missingRecords, placeIds } from './ids.js';
import type { Archive } from './open.js';

/** True if it was removed: it has never been written in, as the one that a new account starts with. */
async function removeIfUnused(tx: Database, id: string) {
  const unused = tx.deleteFrom('workspaces').where('id', '=', id).where('version', '=', 0);
  const bare = sql<boolean>`not exists (select 1 from decks where workspace_id = ${id})`;
  return (await unused.where(bare).executeTakeFirst()).numDeletedRows > 0;
}

/** Adds the workspaces that the account lacks. Gives the account's workspace for each archived id. */
export async function readWorkspaces({ db, clock }: Platform, { ownerId }: Caller, archive: Archive) {
  const archived = await archive.all('workspaces');
  await withRoster(db, ownerId, async (tx, had) => {
    const fresh = await missingRecords(tx, ownerId, 'workspace', archived);
    const [first] = fresh;
    if (!first) return;
    const only = had.length === 1 ? had[0] : undefined;
    const replaced = only && fresh.length === archived.length && (await removeIfUnused(tx, only));
    if ((replaced ? 0 : had.length) + fresh.length > MAX_WORKSPACES) {
      throw new LembraError('too_large', `An account may have at most ${MAX_WORKSPACES} workspaces.`);
    }
    for (const [i, { name, created_at, ...workspace }] of fresh.entries()) {
      // The oldest workspace is the default one, and an account in use keeps its own.
      const row = { ...workspace, ...spell('name', name), created_at: replaced ? created_at : clock() + i, version: 1 };
      await tx
        .insertInto('workspaces')
        .values({ ...row, owner_id: ownerId })
        .execute();
    }
    // Connections that were using the only workspace would otherwise have to choose one.
    const grants = tx.updateTable('grants').where('owner_id', '=', ownerId);
    if (only) await grants.set({ workspace_id: replaced ? first.id : only }).execute();
  });
  const place = await placeIds(db, ownerId, 'workspace', idsOf(archived));
  const mine = new Map(
    (await workspacesOf(db, ownerId).selectAll().execute()).map((row) => [row.id, row as Workspace]),
  );
  const workspaces = new Map(archived.map(({ id }) => [id, mine.get(place(id).id) as Workspace]));

  for await (const part of archive.read('decks')) {
    for (const batch of batches(await missingRecords(db, ownerId, 'deck', part), 200)) {
      const rows = batch.map((deck) => {
        const { id: workspace_id, version } = workspaces.get(deck.workspace_id) as Workspace;
        return { ...deck, workspace_id, version, ...spell('name', deck.name), ...spellTags(JSON.parse(deck.tags)) };
      });
      await db.insertInto('decks').values(rows).execute();
    }
  }
  return workspaces;
}
