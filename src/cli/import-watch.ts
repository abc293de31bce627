import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from '../access/caller.js';
import type { Services } from '../connectors/services.js';
import type { Forwarded } from '../library/forwarding.js';
import type { Accepted } from '../library/imports.js';
import { type MemoryRow, owned } from '../library/memories.js';
import { among } from '../platform/database/database.js';
import { asLembraError } from '../platform/errors.js';
import { type Options, plain, print } from './output.js';

type Watched = Accepted & { input: string };

/** Follows accepted imports to their end, and prints a line for each. */
export class ImportWatch {
  #waiting: Watched[] = [];
  #done = 0;
  #shownAt = Date.now();

  constructor(
    private readonly services: Services,
    private readonly owner: Caller,
    private readonly options: Options,
  ) {}

  get pending() {
    return this.#waiting.length;
  }

  add(watched: Watched) {
    this.#waiting.push(watched);
  }

  fail(input: string, error: string) {
    process.exitCode = 1;
    this.#print({ input, status: 'failed', error }, `failed     ${input}: ${error}`);
  }

  /** Looks once, then pauses: briefly for a few imports, longer for many. */
  async look() {
    const { db } = this.services;
    const watched = this.#waiting.splice(0);
    const ids = watched.map(({ memoryId }) => memoryId);
    const query = owned(db, this.owner)
      .selectAll()
      .where(among(db, 'id', ids));
    const found = await query.execute().catch((error) => {
      if (asLembraError(error).code !== 'unavailable') throw error;
    });
    const rows = new Map(found?.map((row) => [row.id, row]));
    for (const each of watched) if (!found || !this.#settle(each, rows.get(each.memoryId))) this.add(each);
    this.#showProgress(found?.find(({ status }) => status === 'working'));
    if (this.pending) await sleep(Math.min(25 + this.pending * 5, 1000));
  }

  #settle({ input, duplicate, memoryId }: Watched, row?: MemoryRow) {
    if (!row || row.deleted_at !== null) this.fail(input, 'It was removed before its import ended.');
    else if (row.status === 'failed') this.fail(input, row.error_message ?? 'The import failed.');
    else if (row.status === 'forwarded') {
      const successors: Forwarded[] = JSON.parse(row.forwarded_to ?? '[]');
      for (const { link, ...next } of successors) this.add({ ...next, input: link === row.url ? input : link });
    } else if (row.status === 'ready') {
      const status = duplicate ? 'duplicate' : 'ready';
      const unread: number[] = JSON.parse(row.unread_pages);
      const warning = unread.length ? `OCR could read no text on page ${unread.join(', ')}.` : undefined;
      const text = `${status.padEnd(10)} ${input} -> ${memoryId}, "${row.title}", ${row.page_count} p.${warning ? ` ${warning}` : ''}`;
      this.#print({ input, status, memoria_id: memoryId, warning }, text);
    } else return false;
    return true;
  }

  #print(line: object, text: string) {
    this.#done++;
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
    print(this.options, line, text);
  }

  /** One line that rewrites itself in a terminal, and elsewhere a line every few seconds. */
  #showProgress(working?: MemoryRow) {
    const { isTTY, columns } = process.stderr;
    if (!this.pending || Date.now() - this.#shownAt < (isTTY ? 200 : 5000)) return;
    this.#shownAt = Date.now();
    const now = working ? `${working.stage} ${Math.round(working.progress * 100)}% ${working.title}` : 'waiting';
    const text = plain(`${this.#done} of ${this.#done + this.pending} done; ${now}`);
    process.stderr.write(isTTY ? `\r\x1b[K${text.slice(0, columns - 1)}` : `${text}\n`);
  }
}
