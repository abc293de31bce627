import { type Kysely, sql } from 'kysely';
import { type Database, isSqlite } from '../platform/database/database.js';

export type Row = Record<string, unknown>;

/** The database with no knowledge of its tables, for work that must cover those of any release. */
export const untyped = (db: Database) => db as unknown as Kysely<Record<string, Row>>;

export interface Table {
  name: string;
  columns: string[];
  primaryKey: string[];
  /** The tables that its foreign keys point at. */
  parents: string[];
}

/** A place in the primary key counts from 1. Virtual tables, and those in which SQLite keeps them, are left out. */
const SQLITE_COLUMNS = sql`select t.name as "table", c.name, c.pk as place,
    (select k."table" from pragma_foreign_key_list(t.name) k where k."from" = c.name) as parent
  from pragma_table_list t, pragma_table_info(t.name) c
  where t.schema = 'main' and t.type = 'table' and t.name not like 'sqlite%' order by t.name`;

const POSTGRES_COLUMNS = sql`select t.relname as "table", c.attname as name,
    (select array_position(conkey, c.attnum) from pg_constraint where conrelid = t.oid and contype = 'p') as place,
    (select min(p.relname) from pg_constraint k join pg_class p on p.oid = k.confrelid
      where k.conrelid = t.oid and c.attnum = any(k.conkey)) as parent
  from pg_class t join pg_namespace n on n.oid = t.relnamespace join pg_attribute c on c.attrelid = t.oid
  where n.nspname = current_schema() and t.relkind = 'r' and c.attnum > 0 and not c.attisdropped order by t.relname`;

/** Every table, each after those that it points at. */
export async function listTables(db: Database): Promise<Table[]> {
  const { rows } = await (isSqlite(db) ? SQLITE_COLUMNS : POSTGRES_COLUMNS).execute(db);
  const tables = new Map<string, Table>();
  for (const { table, name, place, parent } of rows as {
    table: string;
    name: string;
    place?: number;
    parent?: string;
  }[]) {
    const found = tables.get(table) ?? { name: table, columns: [], primaryKey: [], parents: [] };
    tables.set(table, found);
    found.columns.push(name);
    if (place) found.primaryKey[place - 1] = name;
    if (parent) found.parents.push(parent);
  }
  const ordered: Table[] = [];
  function visit(name: string) {
    const table = tables.get(name);
    if (!table) return;
    tables.delete(name);
    table.parents.forEach(visit);
    ordered.push(table);
  }
  for (const name of tables.keys()) visit(name);
  return ordered;
}

/** SQLite's only. */
export async function virtualTables(db: Database) {
  const { rows } = await sql<{ name: string }>`select name from pragma_table_list where type = 'virtual'`.execute(db);
  return rows.map(({ name }) => name);
}

/** A snapshot for a generator, which cannot yield from inside a callback. */
export async function* fromSnapshot<Item>(db: Database, read: (tx: Database) => AsyncIterable<Item>) {
  const tx = await db.startTransaction().setAccessMode('read only').setIsolationLevel('repeatable read').execute();
  try {
    yield* read(tx);
  } finally {
    await tx.rollback().execute();
  }
}
