// Anki packages of each generation, built as Anki lays them out.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { DatabaseSync } from '@photostructure/sqlite';
import { unzipSync, zipSync } from 'fflate';

export const DAY = 86_400_000;
/** 04:00 in São Paulo, where the collection's days turn. */
export const CREATED = Date.UTC(2024, 0, 1, 7);
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
export const OGG = Buffer.concat([Buffer.from('OggS'), Buffer.alloc(24), Buffer.from('\x01vorbis'), Buffer.alloc(64)]);

const asked = (front, back) => [`{{${front}}}`, `{{FrontSide}}\n\n<hr id=answer>\n\n{{${back}}}`];
export const BASIC = { name: 'Basic', fields: ['Front', 'Back'], templates: [asked('Front', 'Back')] };
export const REVERSED = { ...BASIC, name: 'Reversed', templates: [asked('Front', 'Back'), asked('Back', 'Front')] };
export const CLOZE = {
  name: 'Cloze',
  cloze: true,
  fields: ['Text', 'Extra'],
  templates: [['{{cloze:Text}}', '{{cloze:Text}}<br>\n{{Extra}}']],
};

/** A zstd frame of blocks that are stored as they are. */
function zstd(bytes) {
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58])];
  for (let at = 0; at === 0 || at < bytes.length; at += 100_000) {
    const [block, header] = [bytes.subarray(at, at + 100_000), Buffer.alloc(3)];
    header.writeUIntLE(block.length * 8 + Number(at + 100_000 >= bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

function message(...fields) {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.tag(number, WireType.Varint).uint32(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(Buffer.from(value));
  }
  return writer.finish();
}

function withDatabase(bytes, work) {
  const folder = mkdtempSync(join(tmpdir(), 'lembra-anki-'));
  const path = join(folder, 'collection');
  writeFileSync(path, bytes);
  const db = new DatabaseSync(path, { defensive: false });
  db.exec('pragma synchronous = off');
  const result = work(db);
  db.close();
  const file = readFileSync(path);
  rmSync(folder, { recursive: true });
  return { result, file };
}

const inserter = (db, table, width) => {
  const statement = db.prepare(`insert into ${table} values (${Array(width).fill('?')})`);
  return (...values) => statement.run(...values);
};

function writeCurrentSetup(db, types, decks, config) {
  db.exec(`create table notetypes (id integer primary key, name text collate nocase, config);
    create table fields (ntid, ord, name text collate nocase, primary key (ntid, ord)) without rowid;
    create unique index idx_fields_name_ntid on fields (name, ntid);
    create table templates (ntid, ord, name text collate nocase, config, primary key (ntid, ord)) without rowid;
    create table decks (id integer primary key, name text collate nocase);
    create table config (KEY text primary key, val) without rowid`);
  types.forEach(({ name, cloze, css = '', fields, templates }, id) => {
    inserter(db, 'notetypes', 3)(id + 1, name, message(...(cloze ? [[1, 1]] : []), [3, css]));
    for (const [ord, field] of fields.entries()) inserter(db, 'fields', 3)(id + 1, ord, field);
    for (const [ord, [question, answer]] of templates.entries()) {
      inserter(db, 'templates', 4)(id + 1, ord, `Card ${ord + 1}`, message([1, question], [2, answer]));
    }
  });
  for (const [id, name] of decks.entries()) inserter(db, 'decks', 2)(id + 1, name.replaceAll('::', '\x1f'));
  for (const [key, value] of Object.entries(config)) inserter(db, 'config', 2)(key, Buffer.from(JSON.stringify(value)));
  db.exec(`update col set ver = 18, conf = '', models = '', decks = '';
    pragma writable_schema = on; update sqlite_schema set sql = replace(sql, 'collate nocase', 'COLLATE unicase')`);
}

const NEW_CARD = {
  type: 0,
  queue: 0,
  due: 0,
  ivl: 0,
  factor: 0,
  reps: 0,
  lapses: 0,
  left: 0,
  odue: 0,
  odid: 0,
  flags: 0,
  data: '',
};

function collection(notes, config, current) {
  const types = [...new Set(notes.map(({ type = BASIC }) => type))];
  const decks = [...new Set(['Default', ...notes.flatMap(({ deck }) => deck ?? [])])];
  const byId = (list, describe) => JSON.stringify(Object.fromEntries(list.map((each, id) => [id + 1, describe(each)])));
  const models = byId(types, ({ name, cloze, css, fields, templates }) => ({
    ...{ name, css, type: Number(Boolean(cloze)), flds: fields.map((field) => ({ name: field })) },
    tmpls: templates.map(([qfmt, afmt], ord) => ({ name: `Card ${ord + 1}`, qfmt, afmt })),
  }));
  return withDatabase('', (db) => {
    db.exec(`begin; create table col (crt integer, ver integer, conf, models, decks);
      create table notes (id integer primary key, guid, mid, tags, flds, flags, data);
      create table cards (id integer primary key, nid integer, did, ord, ${Object.keys(NEW_CARD)});
      create table revlog (id integer primary key, cid integer, ease, lastIvl, factor, type)`);
    inserter(db, 'col', 5)(
      CREATED / 1000,
      11,
      JSON.stringify(config),
      models,
      byId(decks, (name) => ({ name })),
    );
    const [addNote, addCard, addLog] = [inserter(db, 'notes', 7), inserter(db, 'cards', 16), inserter(db, 'revlog', 6)];
    let id = CREATED;
    notes.forEach(
      (
        { type = BASIC, fields, tags = '', deck = 'Default', guid = fields[0], cards = type.templates.map(() => ({})) },
        nid,
      ) => {
        addNote(nid, guid, types.indexOf(type) + 1, ` ${tags} `, fields.join('\x1f'), 0, '');
        cards.forEach(({ log = [], ord, ...card }, at) => {
          addCard(++id, nid, decks.indexOf(deck) + 1, ord ?? at, ...Object.values({ ...NEW_CARD, due: nid, ...card }));
          for (const { at, ease, lastIvl = 0, factor = 2500, type } of log) addLog(at, id, ease, lastIvl, factor, type);
        });
      },
    );
    if (current) writeCurrentSetup(db, types, decks, config);
    db.exec('commit');
  }).file;
}

/** A note is `{type?, fields, tags?, deck?, guid?, cards?}`, and a card has Anki's columns and a `log`. */
export function ankiPackage(
  notes,
  { generation = 'anki21b', media = {}, config = { schedVer: 2, creationOffset: 180 } } = {},
) {
  const current = generation === 'anki21b';
  const pack = current ? zstd : (bytes) => bytes;
  const names = Object.keys(media);
  const list = current
    ? message(...names.map((name) => [1, message([1, name], [2, media[name].length])]))
    : Buffer.from(JSON.stringify({ ...names }));
  return zipSync(
    {
      'collection.anki2': collection([{ fields: ['Please update to the latest Anki version.', ''] }], {}, false),
      [`collection.${generation}`]: pack(collection(notes, config, current)),
      media: pack(list),
      ...names.map((name) => pack(Buffer.from(media[name]))),
    },
    { level: 1 },
  );
}

/** Opens the collection of a package that Lembra wrote. Gives what `work` does, and the package as it leaves it. */
export function inPackage(bytes, work) {
  const entries = unzipSync(bytes);
  const { result, file } = withDatabase(entries['collection.anki2'], work);
  return { result, entries, bytes: zipSync({ ...entries, 'collection.anki2': file }) };
}
