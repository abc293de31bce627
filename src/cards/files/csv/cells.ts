/* How values are spelt in a cell. Each reader undoes its writer. */

/** Apostrophes already before the sign count too, so that exactly one can be taken off again. */
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** A spreadsheet would run a cell that starts like a formula. After an apostrophe it is text. */
export const guarded = (cell: string) => (FORMULA.test(cell) ? `'${cell}` : cell);
export const unguarded = (cell: string) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);

/** Parted by spaces, as in Anki; a JSON array where that would not do. */
export const writeTags = (tags: string[]) =>
  tags.every((tag) => /^[^\s,;[]+$/.test(tag)) ? tags.join(' ') : JSON.stringify(tags);

function jsonTags(cell: string) {
  try {
    const tags: unknown = cell.startsWith('[') && JSON.parse(cell);
    return Array.isArray(tags) && tags.every((tag) => typeof tag === 'string') ? tags : undefined;
  } catch {
    return undefined;
  }
}

/** Where any cell of the column lists its tags with commas or semicolons, a space is part of a tag. */
export function tagReader(column: string[]) {
  const separator = column.some((cell) => /[,;]/.test(cell) && !jsonTags(cell)) ? /[,;]/ : /\s/;
  return (cell: string) =>
    jsonTags(cell) ??
    cell
      .split(separator)
      .map((tag) => tag.trim())
      .filter(Boolean);
}

export const readFlag = (cell: string) => /^(true|yes|y|x|1|sim|s|verdadeiro)$/i.test(cell);

/** A lone comma or point is the decimal one. A space, or the other sign before it, marks thousands. */
export function readNumber(cell: string) {
  const digits = cell.normalize('NFKC').replace(/[ ,](?=\d{3}\.)|[ .](?=\d{3},)| (?=\d{3}$)/g, '');
  return cell ? Number(digits.replace(',', '.')) : null;
}

/** Only ISO 8601, since 01/02 could be either of two days. With no zone, it is UTC. */
export function readInstant(cell: string) {
  const [, date, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-]\d\d:?\d\d)?)?$/i.exec(cell) ?? [];
  return date ? Date.parse(`${date}T${time}${zone}`) : Number.NaN;
}
