import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { among, type Database } from '../../platform/database/database.js';
import { LembraError } from '../../platform/errors.js';
import { untyped } from '../tables.js';

/** Where each kind of id can be: as a row's own `id`, or in a column that outlives what it names. */
const COLUMNS = {
  memory: ['memories.id', 'index_outbox.memory_id', 'index_parts.memory_id', 'cards.source_memory_id'],
  item: ['items.id'],
  workspace: ['workspaces.id'],
  deck: ['decks.id'],
  card: ['cards.id', 'binned_cards.id', 'review_events.card_id'],
  review: ['review_events.id'],
};
const IN_WORKSPACES = ['decks', 'cards', 'binned_cards', 'review_events'];

interface Placed {
  id: string;
  /** The account has a row with this id. */
  present: boolean;
}

export const idsOf = (records: { id: string }[]) => records.map(({ id }) => id);

/** Always the same for one account, so a second import finds the first one's rows. A UUID keeps its place in time. */
export function substitute(ownerId: string, id: string, salt = '') {
  const hex = createHash('sha256').update(`${ownerId} ${id} ${salt}`).digest('hex');
  return id.includes('-') ? `${id.slice(0, 18)}-8${hex.slice(0, 3)}-${hex.slice(3, 15)}` : hex.slice(0, 14);
}

/** The id that each archived one has in this account: its own, unless another account has any trace of that. */
export async function placeIds(db: Database, ownerId: string, kind: keyof typeof COLUMNS, ids: string[]) {
  const substitutes = new Map(ids.map((id) => [id, substitute(ownerId, id)]));
  const [present, mine, foreign] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const column of ids.length ? COLUMNS[kind] : []) {
    const [table = '', name] = column.split('.');
    const owner = IN_WORKSPACES.includes(table)
      ? sql`(select owner_id from workspaces where workspaces.id = workspace_id)`
      : sql`owner_id`;
    const holders = untyped(db)
      .selectFrom(table)
      .select([sql.ref<string>(column).as('id'), owner.as('owner')]);
    for (const row of await holders
      .distinct()
      .where(among(db, column, [...substitutes].flat()))
      .execute()) {
      (row.owner === ownerId ? mine : foreign).add(row.id);
      if (row.owner === ownerId && name === 'id') present.add(row.id);
    }
  }
  return (archived: string): Placed => {
    const other = substitutes.get(archived) as string;
    const keep = present.has(archived) || !(mine.has(other) || foreign.has(archived));
    const id = keep ? archived : other;
    if (!present.has(id) && foreign.has(id)) throw new LembraError('conflict', 'An id of this archive is taken.');
    return { id, present: present.has(id) };
  };
}

/** Those of the records that the account lacks, once each, with the ids that they are to have. */
export async function missingRecords<Row extends { id: string }>(
  db: Database,
  ownerId: string,
  kind: keyof typeof COLUMNS,
  records: Row[],
): Promise<Row[]> {
  const byId = new Map(records.map((record) => [record.id, record]));
  const place = await placeIds(db, ownerId, kind, [...byId.keys()]);
  return [...byId.values()].flatMap((record) =>
    place(record.id).present ? [] : { ...record, id: place(record.id).id },
  );
}
