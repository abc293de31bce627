import { SyntaxError as GrammarError, parse } from '#sql-parser';
import type { Statement } from './ast.js';
import { Fault, placed, quoted } from './fault.js';

const FORMS: [RegExp, string][] = [
  [/^select/i, "SELECT card_id, front_text FROM cards WHERE tags OVERLAP ('a') ORDER BY created_at DESC LIMIT 20"],
  [/^insert/i, "INSERT INTO cards (front_text, back_text, tags) VALUES ('Front?', 'It''s the back.', ('a', 'b'))"],
  [/^update/i, "UPDATE cards SET back_text = 'New back' WHERE card_id = '<id>'"],
  [/^delete/i, "DELETE FROM cards WHERE card_id IN ('<id>', '<id>')"],
  [/^/, 'SHOW TABLES'],
];

/** Habits from other dialects, by the text at which parsing stopped. */
const ADVICE: [RegExp, string][] = [
  [
    /^(\w+\s+){0,3}join\b|^(\(\s*)?select\b|^(with|union)\b/i,
    'There are no joins or subqueries: query one table, then use its ids in IN (...).',
  ],
  [/^["`]/, "Strings take single quotes, with '' for a quote within, and names take none."],
  [/^'/, "Close each string, and write a quote within one as ''. A backslash escapes nothing."],
  [/^(--|\/\*)/, 'Comments are not allowed.'],
  [/^(@>|&&|any\b|contains\b)/i, "Test tags with tags OVERLAP ('a', 'b')."],
  [/^\./, 'Write a column by its name alone.'],
  [/^(\|\||::|[+/-])/, 'There is no arithmetic, casting or concatenation: values are literals.'],
  [/^\(/, 'The only functions are COUNT, SUM, AVG, MIN, MAX, LOWER, MATCH, NOW and RANDOM.'],
];

const pick = (table: [RegExp, string][], text: string) => table.find(([pattern]) => pattern.test(text))?.[1];

function explain({ expected, message, location }: GrammarError, text: string, start: number) {
  const at = location.start.offset;
  if (!expected) return new Fault({ at }, message);
  const names = expected.flatMap((one) => {
    if (one.type === 'literal') return `"${one.text}"`;
    return one.type === 'other' && one.description !== 'space' ? one.description : [];
  });
  const rest = text.slice(at, at + 60);
  const wanted = new Intl.ListFormat('en', { type: 'disjunction' }).format(new Set(names)) || 'the end';
  const found = rest ? quoted(rest) : 'the end of the text';
  const form = `A form that works: ${pick(FORMS, text.slice(start, start + 6))}`;
  return new Fault(
    { at },
    [`Expected ${wanted}, but found ${found}.`, pick(ADVICE, rest), form].filter(Boolean).join(' '),
  );
}

export function parseBatch(text: string): Statement[] {
  const progress = { statement: 1, start: 0 };
  try {
    const statements: Statement[] = parse(text.toWellFormed(), { progress });
    const at = text.indexOf('\0');
    if (at < 0) return statements;
    progress.statement = statements.findLastIndex((statement) => statement.at <= at) + 1;
    throw new Fault({ at }, 'Text cannot hold a NUL character. Remove it.');
  } catch (error) {
    const fault = error instanceof GrammarError ? explain(error, text, progress.start) : error;
    throw placed(fault, text, progress.statement);
  }
}

/** Runs of white space outside strings become one space. */
export const normalized = (statements: Statement[]) =>
  statements.map(({ text }) => text.replace(/('[^']*')|\s+/g, (_, string) => string ?? ' ')).join('; ');
