import { sql } from 'kysely';
import type { Database } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import { CITED_PAGE } from './citation.js';
import type { Cue } from './page.js';

/** A revision of a memory whose scope has been checked. */
export interface Edition {
  id: string;
  revision: number;
}

const pagesIn = (db: Database, { id, revision }: Edition) =>
  db.selectFrom('pages').where('memory_id', '=', id).where('revision', '=', revision);

export const pagesOf = (db: Database, edition: Edition) => pagesIn(db, edition).select(CITED_PAGE);

export function requirePage(
  db: Database,
  memory: Edition & { page_count: number },
  number: number,
  revision = memory.revision,
) {
  const missing = () => new LembraError('not_found', `No such page. This memory has pages 1 to ${memory.page_count}.`);
  return pagesOf(db, { id: memory.id, revision })
    .where('number', '=', Math.min(number, 2 ** 30))
    .executeTakeFirstOrThrow(missing);
}

/** The nearest page with any text, before or after this one. */
export function neighbourPage(db: Database, edition: Edition, number: number, side: 'before' | 'after') {
  return pagesOf(db, edition)
    .where('number', side === 'before' ? '<' : '>', number)
    .where('text', '<>', '')
    .orderBy('number', side === 'before' ? 'desc' : 'asc')
    .limit(1)
    .executeTakeFirst();
}

/** The first page of each run of pages under one heading. */
export async function headingsOf(db: Database, edition: Edition) {
  const pages = await pagesIn(db, edition).select(['number', 'heading']).orderBy('number').execute();
  return pages.flatMap(({ number, heading }, i) =>
    heading && heading !== pages[i - 1]?.heading ? [{ page: number, title: heading }] : [],
  );
}

/** The cue that is playing at a second of a video. */
export async function cueAt(db: Database, edition: Edition, seconds: number) {
  // Forty characters hold a page's first cue.
  const heads = pagesIn(db, edition).select(['number', sql<string>`substr(cues, 1, 40)`.as('head')]);
  const timed = await heads.where('cues', 'is not', null).orderBy('number').execute();
  const page = timed.findLast(({ head }) => Number.parseFloat(head.split(',')[1] ?? '') <= seconds) ?? timed[0];
  if (!page) throw new LembraError('invalid_argument', 'Only a video can be opened at a second. Give a page instead.');
  const row = await pagesIn(db, edition).select('cues').where('number', '=', page.number).executeTakeFirstOrThrow();
  const cues: Cue[] = JSON.parse(row.cues ?? '[]');
  return { page: page.number, offset: cues.findLast(([, start]) => start <= seconds)?.[0] ?? 0 };
}
