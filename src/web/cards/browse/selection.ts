import { useState } from 'react';
import { useSelection } from '../../ui/selection';

/** As `useSelection`, and a card that leaves the list loses its tick. `hasMore` is whether more rows are yet to load. */
export function useCardSelection(rows: { id: string }[], hasMore: boolean, filter?: string) {
  const selection = useSelection(rows, filter);
  const [{ rows: before, filter: filterBefore }, setSeen] = useState({ rows, filter });
  if (before !== rows || filterBefore !== filter) setSeen({ rows, filter });
  if (before !== rows && filterBefore === filter) {
    // New cards push the last rows into a page that is not loaded. Those are still in the list.
    const end = hasMore ? before.findIndex(({ id }) => id === rows.at(-1)?.id) : -1;
    const gone = new Set((end < 0 ? before : before.slice(0, end)).map(({ id }) => id));
    for (const { id } of rows) gone.delete(id);
    const kept = [...selection.ids].filter((id) => !gone.has(id));
    if (kept.length < selection.ids.size) selection.replace(kept);
  }
  return selection;
}
