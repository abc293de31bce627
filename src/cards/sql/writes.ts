import { sql } from 'kysely';
import { isSqlite } from '../../platform/database/database.js';
import { binCards } from '../bin.js';
import { type Card, edited, newCard } from '../card.js';
import { loadCards } from '../card-rows.js';
import { deleteDecks, insertDecks, updateDecks } from '../decks.js';
import type { Edit } from '../edit.js';
import { replaceCards } from '../store.js';
import type { Write } from './ast.js';
import { type Change, changesOf, type Writable, writableNamed } from './changes.js';
import { Fault } from './fault.js';
import { fieldsOf, type Output, type Row, resultRow, selectList } from './fields.js';
import { jsonLength, MAX_REPLY_LENGTH, type WriteResult } from './results.js';
import { columnNamed } from './schema.js';
import { checkTime, fetchRows, type Session } from './session.js';
import { prepareSearch, retest, type Target, targetIds } from './targets.js';

/** How long one call may test conditions while it holds SQLite's only writer. */
const WRITER_TESTING_MS = 2000;
/** How many characters of cards one call may rewrite, a tag counting as `TAG_WEIGHT`: a short call can name much. */
const MAX_REWRITTEN = 30_000_000;
const TAG_WEIGHT = 200;

interface PreparedWrite {
  write: Write;
  resource: Writable;
  changes: Change[];
  returning?: Output[];
  search?: (session: Session) => Promise<Target[]>;
}

export function prepareWrite(session: Session, write: Write, index: number): PreparedWrite {
  const resource = writableNamed(write.table);
  const changes = changesOf(resource, write);
  const search = write.kind === 'insert' ? undefined : prepareSearch(session, resource, write, index);
  if (!write.returning) return { write, resource, changes, search };
  const all = fieldsOf(session, resource);
  const fields = write.returning === '*' ? all : write.returning.map((name) => columnNamed(resource, all, name));
  return { write, resource, changes, search, returning: fields.map((field) => ({ name: field.name, field })) };
}

/** Applies the statements of one call, within its transaction. */
export class Writer {
  readonly #session: Session;
  /** Whether any row can have changed since the searches. */
  #stale: boolean;
  #testingLeft: number;
  #rewritten = 0;
  #returned = 0;

  constructor(
    session: Session,
    private readonly edit: Edit,
  ) {
    this.#session = { ...session, db: edit.db };
    this.#stale = edit.workspace.version !== session.workspace.version + 1;
    this.#testingLeft = isSqlite(edit.db) ? WRITER_TESTING_MS : Number.POSITIVE_INFINITY;
  }

  async apply(prepared: PreparedWrite, found: Target[]): Promise<WriteResult> {
    const { write, resource, changes } = prepared;
    checkTime(this.#session);
    const ids =
      write.kind === 'insert' ? await this.#insert(resource, changes) : await this.#targets(resource, write, found);
    if (write.kind === 'update') await this.#update(resource, write, ids, changes[0] ?? {});
    const rows = await this.#rows(prepared, ids);
    if (write.kind === 'delete') await this.#delete(resource, write, ids);
    this.#stale = true;
    return { statementType: write.kind, resource, rows, affectedCount: ids.length };
  }

  async #targets(resource: Writable, write: Exclude<Write, { kind: 'insert' }>, found: Target[]) {
    if (!this.#stale) return targetIds(resource, write, found);
    const start = Date.now();
    const deadline = Math.min(this.#session.deadline, start + this.#testingLeft);
    const targets = await retest({ ...this.#session, deadline }, resource, write, found);
    this.#testingLeft -= Date.now() - start;
    return targetIds(resource, write, targets);
  }

  async #insert(resource: Writable, changes: Change[]) {
    if (resource === 'decks') return insertDecks(this.edit, changes);
    const now = this.edit.clock();
    const cards = changes.map((change) => newCard(change, now));
    await replaceCards(this.edit, [], cards);
    return cards.map(({ id }) => id);
  }

  async #update(resource: Writable, write: Write, ids: string[], change: Change) {
    if (resource === 'decks') return updateDecks(this.edit, ids, change);
    const before = await loadCards(this.edit.db, this.edit.workspace, ids);
    const now = this.edit.clock();
    const after = before.map((card) => edited(card, change, now));
    await replaceCards(this.edit, before, this.#weighed(write, after));
  }

  async #delete(resource: Writable, write: Write, ids: string[]) {
    if (resource === 'decks') return deleteDecks(this.edit, ids);
    await binCards(this.edit, this.#weighed(write, await loadCards(this.edit.db, this.edit.workspace, ids)));
  }

  #weighed(write: Write, cards: Card[]) {
    for (const card of cards)
      this.#rewritten += card.frontText.length + card.backText.length + card.tags.length * TAG_WEIGHT;
    if (this.#rewritten <= MAX_REWRITTEN) return cards;
    throw new Fault(
      write,
      'This call would rewrite too much text at once, so nothing was written. Split it into several calls.',
    );
  }

  async #rows({ write, resource, returning }: PreparedWrite, ids: string[]): Promise<Row[]> {
    // Past the size of a reply all rows are left out of it, so no more need be read.
    if (!returning || this.#returned > MAX_REPLY_LENGTH) {
      return write.kind === 'delete' ? [] : ids.map((id) => ({ [resource === 'cards' ? 'card_id' : 'deck_id']: id }));
    }
    const listed = this.#session.dialect.among(sql`id`, ids, 'text');
    const query = sql`select id, ${selectList(returning)} from ${sql.table(resource)} where ${listed}`;
    const stored = await fetchRows<Row & { id: string }>(this.#session, query);
    const rows = stored.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).map((row) => resultRow(returning, row));
    this.#returned += jsonLength(rows);
    return rows;
  }
}
