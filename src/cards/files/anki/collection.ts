import { DatabaseSync } from '@photostructure/sqlite';
import { z } from 'zod';
import { readMessage } from './protobuf.js';

export interface NoteType {
  name: string;
  cloze: boolean;
  css: string;
  fields: string[];
  templates: { name: string; question: string; answer: string }[];
}

export interface CardRow {
  id: number;
  ord: number;
  /** New 0, learning 1, review 2, relearning 3. */
  type: number;
  /** Suspended -1, within the day's steps 1, steps of a day or more 3. */
  queue: number;
  /** A place in line if new; else seconds since the epoch, or days since the collection was made. */
  due: number;
  ivl: number;
  factor: number;
  reps: number;
  lapses: number;
  left: number;
  flags: number;
  deck: number;
  data: string;
  /** The rest are of its note. */
  guid: string;
  mid: number;
  tags: string;
  flds: string;
  noteData: string;
}

export interface LogRow {
  /** The instant. */
  id: number;
  /** The button, from 1; 0 for an entry that is no answer. */
  ease: number;
  /** Days, or seconds if negative. */
  lastIvl: number;
  factor: number;
  /** Learning 0, review 1, relearning 2, filtered 3, manual 4, rescheduled 5. */
  type: number;
}

/** SQLite lets any column hold anything. The bound keeps a number within those that JavaScript counts exactly. */
const whole = (value: string, name = value) => `max(-9e15, min(9e15, cast(ifnull(${value}, 0) as integer))) as ${name}`;
const text = (value: string, name = value) => `cast(ifnull(${value}, '') as text) as ${name}`;

// A card in a filtered deck has its own deck and due date in `odid` and `odue`. New cards keep their order.
const CARDS = `select ${[
  ...['ord', 'type', 'queue', 'ivl', 'factor', 'reps', 'lapses', 'mid'].map((name) => whole(name)),
  ...['guid', 'tags', 'flds'].map((name) => text(name)),
  whole('cards.id', 'id'),
  whole('cards.flags', 'flags'),
  whole('cards.left', '"left"'),
  whole('iif(odid and odue and queue != 1, odue, due)', 'due'),
  whole('iif(odid, odid, did)', 'deck'),
  text('cards.data', 'data'),
  text('notes.data', 'noteData'),
]} from cards left join notes on notes.id = nid
  order by iif(type = 0, iif(odid and odue, odue, due), -1), nid, ord`;

const LOG = `select ${['id', 'ease', 'lastIvl', 'factor', 'type'].map((name) => whole(name))}
  from revlog where cid = ? order by revlog.id`;

const named = z.object({ name: z.string() });
const legacyDecks = z.record(z.string(), named);
const legacyTypes = z.record(
  z.string(),
  named.extend({
    type: z.number().catch(0),
    css: z.string().catch(''),
    flds: z.array(named),
    tmpls: z.array(named.extend({ qfmt: z.string(), afmt: z.string().catch('') })),
  }),
);

type Col = { crt: number; ver: number } & Record<'conf' | 'models' | 'decks', string>;

/** Up to schema 11, all but notes, cards and reviews is JSON in the one row of `col`. */
function legacySetup({ conf, models, decks }: Col) {
  const types = Object.entries(legacyTypes.parse(JSON.parse(models))).map(([id, { name, type, css, flds, tmpls }]) => {
    const templates = tmpls.map(({ name, qfmt, afmt }) => ({ name, question: qfmt, answer: afmt }));
    return [Number(id), { name, cloze: type === 1, css, fields: flds.map((field) => field.name), templates }] as const;
  });
  return {
    config: JSON.parse(conf) as unknown,
    noteTypes: new Map<number, NoteType>(types),
    decks: new Map(Object.entries(legacyDecks.parse(JSON.parse(decks))).map(([id, { name }]) => [Number(id), name])),
  };
}

function currentSetup(db: InstanceType<typeof DatabaseSync>) {
  const rows = (sql: string) => db.prepare(sql).all() as { id: number; name: string; config: Uint8Array }[];
  const noteTypes = new Map<number, NoteType>();
  for (const { id, name, config } of rows('select id, name, config from notetypes')) {
    const message = readMessage(config);
    noteTypes.set(id, { name, cloze: message.number(1) === 1, css: message.text(3), fields: [], templates: [] });
  }
  for (const { id, name } of rows('select ntid as id, name from fields order by ord'))
    noteTypes.get(id)?.fields.push(name);
  for (const { id, name, config } of rows('select ntid as id, name, config from templates order by ord')) {
    const message = readMessage(config);
    noteTypes.get(id)?.templates.push({ name, question: message.text(1), answer: message.text(2) });
  }
  // Those that are numbers, which is all that matters here.
  const settings = rows('select key as name, cast(val as blob) as config from config');
  return {
    config: Object.fromEntries(settings.map(({ name, config }) => [name, Number(new TextDecoder().decode(config))])),
    noteTypes,
    decks: new Map(rows('select id, name from decks').map(({ id, name }) => [id, name.replaceAll('\x1f', '::')])),
  };
}

/** Lends `work` a collection. The file is a scratch copy, and is changed. */
export function withCollection(path: string, work: (collection: Collection) => void) {
  const db = new DatabaseSync(path, { defensive: false });
  try {
    // Anki sorts names by a collation of its own, without which SQLite refuses to read their tables.
    db.exec(`pragma trusted_schema = off; pragma journal_mode = memory; pragma synchronous = off;
      pragma writable_schema = on;
      update sqlite_schema set sql = replace(replace(sql, 'COLLATE unicase', ''), 'collate unicase', '');
      pragma writable_schema = reset`);
    db.enableDefensive(true);
    // A view in a table's place could run for ever, and a thread cannot be stopped inside SQLite.
    if (db.prepare("select 1 from pragma_table_list where type != 'table'").get())
      throw new Error('Not all are tables');
    db.exec('create index if not exists ix_revlog_cid on revlog (cid)');
    work(readCollection(db));
  } finally {
    db.close();
  }
}

function readCollection(db: InstanceType<typeof DatabaseSync>) {
  const col = db.prepare(`select ${whole('crt')}, ver, conf, models, decks from col`).get() as Col;
  const log = db.prepare(LOG);
  return {
    ...(col.ver > 11 ? currentSetup(db) : legacySetup(col)),
    createdSeconds: col.crt,
    cards: db.prepare(CARDS).iterate() as Iterable<CardRow>,
    logOf: (cardId: number) => log.all(cardId) as LogRow[],
  };
}

export type Collection = ReturnType<typeof readCollection>;
