import { createContext, use, useMemo } from 'react';
import type { Output } from '../api/client';
import { useApi } from '../api/queries';
import type { Item } from '../items/item';
import type { Memory } from '../library/memory';
import type { Span } from './spans';

export type StoredPage = Output<'GET /memories/:id/pages'>['pages'][number];

/** Where the reader is sent. Each new object sends it there anew. */
export interface Target {
  page: number;
  /** If not the current one. */
  revision?: number | null;
  span?: Span | null;
  seconds?: number;
}

export const targetOf = ({ page, revision, span, citation }: Pick<Item, 'page' | 'revision' | 'span' | 'citation'>) =>
  ({ page: page ?? 1, revision, span, seconds: citation.seconds }) satisfies Target;

/** The cited passage, or with `item` the passage that an item is on. */
type Mark = Span & { item?: Item };

export interface Edition {
  id: string;
  revision: number;
}

interface Reading {
  memory: Memory;
  edition: Edition;
  target: Target;
  items: Item[];
  /** For a video that can be played. */
  play?(seconds: number): void;
}

export const ReadingContext = createContext<Reading | null>(null);
export const useReading = () => use(ReadingContext) as Reading;

const BATCH = 20;

/** The batch of pages that holds this one. Its neighbours share the call. */
export function useBatch({ id, revision }: Edition, number: number) {
  const from = number - ((number - 1) % BATCH);
  return useApi('GET /memories/:id/pages', { id, revision, from, count: BATCH }, { staleTime: 60_000 });
}

export const useStoredPage = (edition: Edition, number: number) =>
  useBatch(edition, number).data?.pages.find((page) => page.number === number);

export function useMarks(number: number) {
  const { items, target, edition } = useReading();
  return useMemo((): Mark[] => {
    const here = items.filter(({ page, revision }) => page === number && revision === edition.revision);
    const marks = here.flatMap((item) => (item.span ? [{ ...item.span, item }] : []));
    return target.page === number && target.span ? [...marks, target.span] : marks;
  }, [items, target, edition.revision, number]);
}

/** The attributes by which a `<mark>` is coloured, scrolled to and clicked. */
export function markAttributes(marks: Mark[]) {
  const item = marks.findLast((mark) => mark.item)?.item;
  return {
    'data-cited': marks.some((mark) => !mark.item) || undefined,
    'data-item': item?.id,
    'data-type': item?.type,
  };
}
