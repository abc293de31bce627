import { parse } from 'csv-parse/sync';
import type { TextSource } from '../extraction.js';

const LINK = /^https?:\/\/\S*$/i;
/** Above the first link there may be a header, and above that a title or Excel's `sep=;`. */
const OPENS_WITH_LINK = /^(?:.+[\r\n]+){0,2}"?https?:\/\//i;

const isCsv = ({ name, contentType = '' }: TextSource) =>
  /\.[ct]sv$/i.test(name) || /csv|tab-separated/i.test(contentType);
const isLink = (cell = '') => LINK.test(cell);

/** The links of a table that has one at the start of each row, or nothing if the text is no such table. */
export function tableLinks(source: TextSource): string[] | undefined {
  if (!OPENS_WITH_LINK.test(source.text.slice(0, 8192).trimStart())) return undefined;
  // A comma or a semicolon may be part of a link, so it parts cells only in a file that is called CSV.
  const delimiters = isCsv(source) ? ['\t', ';', ','] : ['\t'];
  const tables = delimiters.flatMap((delimiter) => readTable(source.text, delimiter) ?? []);
  return (tables.find(({ hasColumns }) => hasColumns) ?? (isCsv(source) ? tables[0] : undefined))?.links;
}

function readTable(text: string, delimiter: string) {
  const rows = readRows(text, delimiter);
  const start = rows.findIndex(([first = '']) => /^"?https?:/i.test(first));
  const body = rows.slice(start);
  if (start < 0 || !body.every(([first]) => isLink(first))) return undefined;
  const isWide = (row: string[]) => row.length > 1;
  return {
    hasColumns: rows.slice(0, start).slice(-1).every(isWide) && body.filter(isWide).length > body.length / 2,
    links: body.flatMap((row) => (row.filter(Boolean).every(isLink) ? row : row.slice(0, 1))),
  };
}

function readRows(text: string, delimiter: string) {
  const options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes: true };
  try {
    return parse(text, options)
      .map((row) => row.map((cell) => cell.trim()))
      .filter((row) => row.some(Boolean));
  } catch {
    // A quotation mark is never closed, so this is not the table's delimiter.
    return [];
  }
}
