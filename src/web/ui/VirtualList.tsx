import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { Failure } from './Loaded';

interface Props<Row> {
  label: string;
  rows: Row[];
  /** Of all rows, loaded or not, if known. */
  total?: number;
  rowHeight: number;
  query: { hasNextPage: boolean; isFetching: boolean; error: Error | null; fetchNextPage(): unknown };
  /** Rendered beside the list, with the rows that are on or near the screen. */
  watch?(rows: Row[]): ReactNode;
  children(row: Row): ReactNode;
}

const LOOK_AHEAD = 40;

/** A long list in the window's scroll. Only the rows in view exist, and the next page loads before it is reached. */
export function VirtualList<Row extends { id: string }>(props: Props<Row>) {
  const { label, rows, total = -1, rowHeight, query, watch, children } = props;
  const list = useRef<HTMLUListElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => setTop(Math.round((list.current?.getBoundingClientRect().top ?? 0) + scrollY)));
  const virtualizer = useWindowVirtualizer({
    count: rows.length,
    estimateSize: () => rowHeight,
    getItemKey: useCallback((index: number) => rows[index]?.id ?? index, [rows]),
    overscan: 6,
    scrollMargin: top,
  });
  const shown = virtualizer.getVirtualItems().map((place) => ({ ...place, row: rows[place.index] as Row }));
  const nearEnd = (shown.at(-1)?.index ?? 0) > rows.length - LOOK_AHEAD;
  const wantsMore = nearEnd && query.hasNextPage && !query.isFetching && !query.error;
  useEffect(() => {
    if (wantsMore) query.fetchNextPage();
  }, [wantsMore, query]);
  return (
    <>
      <ul ref={list} aria-label={label} className="rows" style={{ height: virtualizer.getTotalSize() }}>
        {shown.map(({ row, index, start }) => (
          <li
            key={row.id}
            ref={virtualizer.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={total}
            style={{ top: start - top }}
          >
            {children(row)}
          </li>
        ))}
      </ul>
      {query.error && query.hasNextPage && <Failure error={query.error} retry={query.fetchNextPage} />}
      {watch?.(shown.map(({ row }) => row))}
    </>
  );
}
