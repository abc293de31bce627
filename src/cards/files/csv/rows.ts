import { CsvError, type Options, parse } from 'csv-parse/sync';
import { LembraError } from '../../../platform/errors.js';
import { readHeader } from './columns.js';

/** In order of preference. The last is one that people choose in Quizlet. */
const DELIMITERS = ['\t', ';', ',', '|', ' - '];
const NAMED_DELIMITERS = new Map(
  Object.entries({ tab: '\t', semicolon: ';', comma: ',', pipe: '|', colon: ':', space: ' ' }),
);
const DIRECTIVE =
  /^#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column):(.*)|^"?(sep)=(.)/i;
const SAMPLE_ROWS = 200;
const HEADER_WITHIN = 20;

export interface Row {
  cells: string[];
  /** The line on which it ends. */
  line: number;
}

export const headerIndex = (rows: Row[]) => rows.slice(0, HEADER_WITHIN).findIndex(({ cells }) => readHeader(cells));
export const filledCells = ({ cells }: Row) => cells.filter((cell) => cell.trim()).length;

/** A table copied from an assistant's reply comes in a code fence. */
const unfenced = (text: string) =>
  /^\s*```\w*[\r\n]/.test(text)
    ? text
        .trimEnd()
        .replace(/```\w*/, '')
        .replace(/```$/, '')
    : text;

/** Anki's `#key:value` lines and Excel's `sep=;`, and the text with those lines blank. */
function takeDirectives(text: string) {
  const directives = new Map<string, string>();
  const head = /^(?:(?:#|"?sep=)[^\r\n]*(?:\r\n?|\n|$)|\r\n?|\n)*/i.exec(text)?.[0] ?? '';
  const rest = head.replace(/^.+/gm, (line) => {
    const [, key, value = '', excel, separator = ''] = DIRECTIVE.exec(line) ?? [];
    if (!key && !excel) return directives.size ? '' : line;
    directives.set(key?.toLowerCase() ?? 'separator', key ? value : separator);
    return '';
  });
  return { directives, body: rest + text.slice(head.length) };
}

function parseRows(text: string, delimiter: string, options: Options) {
  const rows: Row[] = [];
  parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    skip_empty_lines: true,
    ...options,
    on_record(cells, { lines }) {
      rows.push({ cells, line: lines });
      return null;
    },
  });
  return rows.filter(filledCells);
}

/** Spreadsheets quote by the rules. People add spaces around quotes, and Quizlet's quotes are only text. */
function splitRows(text: string, delimiter: string, to?: number) {
  const loose = delimiter === '\t' || delimiter === ' - ' ? { quote: false } : { relax_quotes: true };
  const padded = delimiter.trim() === delimiter && new RegExp(`[${delimiter}] +"|" +[${delimiter}\\r\\n]`).test(text);
  const attempts = [{}, ...(padded ? [{ trim: true }] : []), loose];
  for (const options of attempts) {
    try {
      return parseRows(text, delimiter, { ...options, to });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  return undefined;
}

/** A header settles it, the earlier the better. Otherwise it is how well the rows agree on a width of two or more. */
function merit(rows: Row[], delimiter: string) {
  const header = headerIndex(rows);
  if (header >= 0) return 100 - header;
  const widths = rows.map(({ cells }) => cells.length).filter((width) => width > 1);
  const agreeing = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  // Nobody types a tab inside a card, and Quizlet's definitions may run over several lines.
  if (delimiter === '\t' && widths.length > rows.length / 4) return 5;
  return widths.length > rows.length / 2 ? (widths.length + agreeing / 2) / rows.length : 0;
}

function guessDelimiter(text: string) {
  const merits = DELIMITERS.map((delimiter) =>
    merit(
      splitRows(text, delimiter, SAMPLE_ROWS) ?? parseRows(text, delimiter, { quote: false, to: SAMPLE_ROWS }),
      delimiter,
    ),
  );
  const best = Math.max(...merits);
  if (best) return DELIMITERS[merits.indexOf(best)] as string;
  const message =
    'This is no Anki package, and no table of cards. Give each card a line, with a tab, a comma or a semicolon between front and back.';
  throw new LembraError('unknown_format', message);
}

/** Quizlet can put every card on one line, with semicolons between them. */
function oneCardALine(text: string) {
  const cards = /[\r\n]/.test(text.trim()) ? [] : text.trim().replace(/;$/, '').split(';');
  return cards.length > 1 && ['\t', ','].some((mark) => cards.every((card) => card.includes(mark)))
    ? cards.join('\n')
    : text;
}

export function readRows(text: string) {
  const { directives, body } = takeDirectives(unfenced(text));
  if (!body.trim()) throw new LembraError('empty_source', 'The file has no cards.');
  const lines = oneCardALine(body);
  const stated = directives.get('separator') ?? '';
  const delimiter =
    NAMED_DELIMITERS.get(/[a-z]*/.exec(stated.trim().toLowerCase())?.[0] ?? '') ?? (stated[0] || guessDelimiter(lines));
  const rows = splitRows(lines, delimiter);
  if (rows) return { directives, delimiter, rows };
  const opening = lines.split(/\r\n?|\n/).findLastIndex((line) => line.split('"').length % 2 === 0) + 1;
  throw new LembraError(
    'damaged_file',
    `A quotation mark near line ${opening} is never closed. Close it, or remove it.`,
  );
}
