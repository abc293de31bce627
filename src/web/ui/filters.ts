import { useSearchParams } from 'wouter';

/** A page's filters live in its address, so that a reload or the way back from the reader keeps them. */
export function useFilters<Filters extends Record<string, string>>() {
  const [params, setParams] = useSearchParams();
  const change = (changed: Partial<Filters>) => {
    const all = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changed };
    setParams(Object.entries(all).filter(([, value]) => value) as [string, string][], { replace: true });
  };
  return [Object.fromEntries(params) as Partial<Filters>, change] as const;
}
