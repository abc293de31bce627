import { LembraError } from '../../../platform/errors.js';
import type { Losses } from '../losses.js';
import { unguarded } from './cells.js';
import { type Column, namedColumns, type Places, readHeader } from './columns.js';
import { filledCells, headerIndex, type Row, readRows } from './rows.js';

const ANKI_COLUMNS = ['guid', 'notetype', 'deck', 'tags'] as const;

/** A row's cells by their meaning. */
export type Entry = Record<'line', number> & Partial<Record<Column, string>>;

type Sheet = ReturnType<typeof readRows>;

const widest = (rows: Row[]) => rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
const inUse = (rows: Row[]) =>
  Array.from({ length: widest(rows) }, (_, at) => at).filter((at) => rows.some(({ cells }) => cells[at]?.trim()));

function entryOf({ cells, line }: Row, places: Places): Entry {
  const values = Object.entries(places).map(([column, at]) => [column, unguarded(cells[at] ?? '').trim()]);
  return { ...Object.fromEntries(values), line };
}

/** A row that is too wide has separators in its last cell, which nobody put in quotes. */
const narrowed = ({ cells, line }: Row, width: number, delimiter: string): Row => ({
  line,
  cells: cells.slice(width).some((cell) => cell.trim())
    ? [...cells.slice(0, width - 1), cells.slice(width - 1).join(delimiter)]
    : cells,
});

function underHeader({ rows, delimiter }: Sheet, header: string[], places: Places, losses: Losses) {
  const used = new Set(Object.values(places));
  const same = header.join('\n');
  const body = rows
    .filter(({ cells }) => cells.join('\n') !== same)
    .map((row) => narrowed(row, header.length, delimiter));
  for (const at of inUse(body)) if (!used.has(at)) losses.add('extra_column', header[at]?.trim() || `column ${at + 1}`);
  return body.map((row) => entryOf(row, places));
}

/** Short words with no sign of a sentence. Anki, too, takes the column after the fields for tags. */
const looksLikeTags = (cell = '') => /^[^.?!()<"]*$/.test(cell) && cell.trim().split(/\s+/).length <= 5;

/** The first column in use is the front, and the others are the back. */
function withoutHeader({ rows, delimiter, directives }: Sheet, places: Places) {
  let body: Row[] = [];
  for (const row of rows) {
    const above = body.at(-1)?.cells;
    // Quizlet leaves the line breaks of a definition as they are.
    if (row.cells.length === 1 && above?.length === 2 && delimiter === '\t') above[1] += `\n${row.cells[0]}`;
    else body.push(row);
  }
  if (!directives.size && delimiter !== '\t' && body.some(({ cells }) => cells.length === 2)) {
    body = body.map((row) => narrowed(row, 2, delimiter));
  }
  const [front = 0, ...backs] = inUse(body).filter((at) => !Object.values(places).includes(at));
  const third = backs.length === 2 && !directives.size ? backs[1] : undefined;
  const tags = third && body.every(({ cells }) => looksLikeTags(cells[third])) ? { tags: backs.pop() } : {};
  return body.map((row) => ({
    ...entryOf(row, { ...places, ...tags, front }),
    back: backs
      .map((at) => unguarded(row.cells[at] ?? '').trim())
      .filter(Boolean)
      .join('\n\n'),
  }));
}

function refuseHalfHeader(row?: Row) {
  const named = namedColumns(row?.cells ?? []);
  if (Object.keys(named).length < 2) return;
  const missing = named.front === undefined ? 'front' : 'back';
  throw new LembraError(
    'unknown_format',
    `The header on line ${row?.line} has no column for the ${missing} of a card. Name one "${missing}".`,
  );
}

/** Finds which cell of each row is what, by a header, by Anki's directives or by position. */
export function readTable(text: string, losses: Losses) {
  const sheet = readRows(text);
  const { rows, directives, delimiter } = sheet;
  const stated: Places = {};
  for (const column of ANKI_COLUMNS) {
    const number = Number.parseInt(directives.get(`${column} column`) ?? '', 10);
    if (number > 0) stated[column] = number - 1;
  }

  const at = headerIndex(rows);
  const header = rows[at]?.cells ?? directives.get('columns')?.split(delimiter) ?? [];
  const places = readHeader(header);
  const first = at >= 0 || directives.size ? at : rows.findIndex((row) => filledCells(row) > 1);
  for (const { cells } of rows.splice(0, first)) losses.add('stray_line', cells.join(' '));
  if (!places) refuseHalfHeader(rows[0]);
  const entries: Entry[] = places
    ? underHeader(sheet, header, { ...places, ...stated }, losses)
    : withoutHeader(sheet, stated);
  return { entries, directives, hasHeader: at >= 0 };
}
