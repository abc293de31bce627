import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { DAY, HOUR, MINUTE } from '../../../platform/clock.js';
import type { WholeCard } from '../../bulk.js';
import { dayStart, learnerDay } from '../../day.js';
import { tagName } from '../../spelling.js';
import { type MediaFile, readBatches, type Writing } from '../parcel.js';
import { ankiCalendar, ROLLOVER_HOUR } from './calendar.js';
import { htmlWriter } from './html.js';
import { cardRow, logRows, noteRow, seconds } from './rows.js';
import { deckOptions, deckRecord, NOTE_TYPE, NOTE_TYPE_ID, TABLES } from './schema.js';

/** Due numbers count from the collection's creation, which is put this far back so that none is negative. */
const AGE_DAYS = 7000;

/** Named by its hash, so that it never takes the place of another file in Anki's one folder. */
const fileName = ({ hash, name }: MediaFile) => hash.slice(0, 32) + (/\.\w{1,5}$/.exec(name)?.[0] ?? '');

/** An Anki card is in one deck. It goes to the deepest of those that it is in here, or else to one for the rest. */
function arrangeDecks({ name, decks }: Writing) {
  const depth = (path: string) => path.split('::').length;
  const deepestFirst = decks.toSorted((a, b) => depth(b.name) - depth(a.name));
  const ids = new Map([['default', deckRecord(1, 'Default')]]);
  const rankOf = new Map<string, number>();
  deepestFirst.forEach(({ tags }, rank) => {
    for (const tag of tags.map(tagName)) if (!rankOf.has(tag)) rankOf.set(tag, rank);
  });
  function idOf(path: string): number {
    if (path.includes('::')) idOf(path.slice(0, path.lastIndexOf('::')));
    const record = ids.get(tagName(path)) ?? deckRecord(NOTE_TYPE_ID + ids.size, path);
    ids.set(tagName(path), record);
    return record.id;
  }
  return {
    deckOf: (tags: string[]) =>
      idOf(deepestFirst[Math.min(...tags.map((tag) => rankOf.get(tagName(tag)) ?? decks.length))]?.name ?? name),
    records: () => Object.fromEntries([...ids.values()].map((record) => [record.id, record])),
  };
}

async function writeCollection(path: string, writing: Writing) {
  const { now, timeZone, settings, media } = writing;
  const today = learnerDay(now, timeZone);
  const offset = (dayStart(today, timeZone) - today * DAY - ROLLOVER_HOUR * HOUR) / MINUTE;
  const timing = { creationOffset: offset, localOffset: offset, rollover: ROLLOVER_HOUR };
  const crt = seconds(dayStart(today, timeZone) - AGE_DAYS * DAY);
  const calendar = ankiCalendar(crt, timing);
  const toHtml = htmlWriter(new Map(media.map((file) => [file.hash, fileName(file)])));
  const decks = arrangeDecks(writing);

  const db = new DatabaseSync(path);
  db.exec(`pragma journal_mode = memory; pragma synchronous = off; ${TABLES} begin`);
  const statements = new Map<string, ReturnType<typeof db.prepare>>();
  function insert(table: string, row: Record<string, string | number>) {
    const names = Object.keys(row);
    const statement =
      statements.get(table) ?? db.prepare(`insert into ${table} (${names}) values (${names.map(() => '?')})`);
    statements.set(table, statement);
    statement.run(...Object.values(row));
  }

  // Ids are instants, and no two in a table may be the same.
  const log = [];
  let [id, position] = [0, 0];
  for await (const cards of readBatches<WholeCard>(writing.folder)) {
    for (const card of cards) {
      id = Math.max(id + 1, card.createdAt);
      insert('notes', noteRow(id, card, toHtml));
      insert('cards', cardRow(id, card, { deckId: decks.deckOf(card.tags), position: ++position, calendar, settings }));
      for (const row of logRows(id, card)) log.push(row);
    }
  }
  id = 0;
  for (const row of log.sort((a, b) => a.id - b.id)) {
    id = Math.max(id + 1, row.id);
    insert('revlog', { ...row, id });
  }
  insert('col', {
    ...{ id: 1, crt, mod: now, scm: now, ver: 11, dty: 0, usn: 0, ls: 0, tags: '{}' },
    conf: JSON.stringify({
      ...timing,
      schedVer: 2,
      nextPos: position + 1,
      curDeck: 1,
      activeDecks: [1],
      lembra: { decks: writing.decks },
    }),
    models: JSON.stringify({ [NOTE_TYPE_ID]: NOTE_TYPE }),
    decks: JSON.stringify(decks.records()),
    dconf: JSON.stringify({ 1: deckOptions(settings) }),
  });
  db.exec('commit');
  db.close();
}

export async function writeAnki(writing: Writing) {
  const { folder, path, media } = writing;
  await writeCollection(join(folder, 'collection'), writing);
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    appendFileSync(path, chunk);
  });
  function add(entry: ZipDeflate | ZipPassThrough, bytes: Uint8Array) {
    zip.add(entry);
    entry.push(bytes, true);
  }
  add(new ZipDeflate('collection.anki2', { level: 3 }), readFileSync(join(folder, 'collection')));
  add(new ZipDeflate('media'), Buffer.from(JSON.stringify({ ...media.map(fileName) })));
  for (const [index, { hash }] of media.entries())
    add(new ZipPassThrough(String(index)), readFileSync(join(folder, hash)));
  zip.end();
}
