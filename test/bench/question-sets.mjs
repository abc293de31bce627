import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** So many questions at the start of each set are scored, and never fitted on. */
export const HELD_OUT = 400;

/** Each `.json` file is `{documents: [{id, title, pages}], queries: [{text, document, page, answers}]}`. */
export const questionSets = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => ({ ...JSON.parse(readFileSync(join(folder, name), 'utf8')), name: basename(name, '.json') }));

/** Imports a set's documents, and gives a test for the place where a question's answer is. */
export async function importSet(app, { documents }) {
  const paths = documents.map(({ title, pages }, i) =>
    app.file(`${i}/${title.replace(/[^\p{L}\p{N}]+/gu, ' ').slice(0, 80)}.txt`, `${pages.join('\f')}\f`),
  );
  const imported = new Map((await app.command('import', ...paths)).map((line) => [line.input, line.memoria_id]));
  const memories = new Map(documents.map(({ id }, i) => [id, imported.get(paths[i])]));
  return (question, memoryId, page) => memoryId === memories.get(question.document) && page === question.page;
}

/** Where a text has any of the answers, whatever the white space. */
export function answerSpans(text, answers) {
  return answers.flatMap((answer) => {
    const pattern = answer
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replace(/\s+/g, '\\s+');
    return Array.from(text.matchAll(new RegExp(pattern, 'g')), ({ 0: found, index }) => [index, index + found.length]);
  });
}
