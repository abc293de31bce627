import { useEffect } from 'react';
import { refresh, useApi } from '../api/queries';
import { notify } from '../ui/notify';
import { showInLists } from './lists';
import { isImporting, type Memory } from './memory';
import { t } from './messages';

export const POLL_MS = 700;

/** Keeps the imports among these rows up to date, with one small call however long the list is. */
export function LiveProgress({ rows }: { rows: Memory[] }) {
  const ids = rows.filter(isImporting).map(({ id }) => id);
  const { data } = useApi('GET /memories', { ids }, { enabled: ids.length > 0, refetchInterval: POLL_MS, gcTime: 0 });
  useEffect(() => {
    if (!data) return;
    showInLists(data.memories);
    const forwarded = data.memories.filter(({ status }) => status === 'forwarded');
    for (const { forwardedTo } of forwarded) {
      notify(forwardedTo.length === 1 && forwardedTo[0]?.duplicate ? t.alreadyHad : t.listed(forwardedTo.length));
    }
    if (forwarded.length) void refresh('GET /memories', 'GET /collections');
  }, [data]);
  return null;
}

/** How many imports of the whole library are under way, and how many have failed. */
export function useImportCounts() {
  const underWay = useApi(
    'GET /memories',
    { statuses: ['queued', 'working'], limit: 1 },
    { refetchInterval: ({ state }) => (state.data?.total ? POLL_MS * 2 : false) },
  );
  const importing = underWay.data?.total ?? 0;
  const failures = useApi('GET /memories', { statuses: ['failed'], limit: 1 }, { refetchInterval: importing && 3000 });
  const busy = importing > 0;
  // When the last import ends: one that was out of view may have failed, or made a collection.
  useEffect(() => (busy ? () => void refresh('GET /memories', 'GET /collections') : undefined), [busy]);
  return { importing, failed: failures.data?.total ?? 0 };
}
