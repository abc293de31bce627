import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useApi } from '../api/queries';
import css from './search.module.css';

export type Hit = Output<'GET /search'>['hits'][number];

/** The last results stay in view while the next are on their way. */
export const useHits = (input: Input<'GET /search'>) =>
  useApi('GET /search', input, { enabled: input.query.trim() !== '', placeholderData: keepPreviousData });

/** Only a few lines show, so they start shortly before the first match. */
const LEAD = 70;

export function Excerpt({ hit: { text, marks = [] } }: { hit: Hit }) {
  const first = marks[0]?.[0] ?? 0;
  let from = first > LEAD ? Math.min(first, text.indexOf(' ', first - LEAD) + 1 || first) : 0;
  const parts: ReactNode[] = from ? ['… '] : [];
  for (const [start, end] of marks) {
    parts.push(text.slice(from, start), <mark key={start}>{text.slice(start, end)}</mark>);
    from = end;
  }
  return (
    <span dir="auto" className={css.excerpt}>
      {parts}
      {text.slice(from)}
    </span>
  );
}
