import { useCallback, useRef, useState } from 'react';

const NONE: ReadonlySet<string> = new Set();

/** The ticked rows of a list. They are dropped when `filter` changes, so that no hidden row is acted on. */
export function useSelection(rows: { id: string }[], filter = '') {
  const [selection, setSelection] = useState({ filter, ids: NONE });
  if (selection.filter !== filter) setSelection({ filter, ids: NONE });
  const lastTicked = useRef('');

  /** With `range`, as far back as the row that was ticked last. */
  const toggle = useCallback(
    (id: string, range = false) => {
      const ends = [id, range ? lastTicked.current : id].map((end) => rows.findIndex((row) => row.id === end));
      const found = ends.filter((end) => end >= 0);
      const affected = rows.slice(Math.min(...found), Math.max(...found) + 1);
      lastTicked.current = id;
      setSelection((before) => {
        const ids = new Set(before.ids);
        for (const row of affected) ids[before.ids.has(id) ? 'delete' : 'add'](row.id);
        return { ...before, ids };
      });
    },
    [rows],
  );
  const replace = (ids: string[] = []) =>
    setSelection((now) => (now.filter === filter ? { filter, ids: new Set(ids) } : now));
  return { ids: selection.ids, toggle, replace };
}

export type Selection = ReturnType<typeof useSelection>;
