import { useApi } from '../api/queries';
import { ChoiceFilter } from '../ui/FilterField';
import type { Source } from './memory';
import { t } from './messages';

export type SourceFilter = { collection: string; source: Source };

interface Props {
  filters: Partial<SourceFilter>;
  onChange(change: Partial<SourceFilter>): void;
}

/** The choice of a collection and of a kind of source. */
export function SourceFilters({ filters, onChange }: Props) {
  const collections = useApi('GET /collections', {}).data?.collections ?? [];
  return (
    <>
      {collections.length > 0 && (
        <ChoiceFilter
          label={t.collection}
          any={t.anyCollection}
          names={Object.fromEntries(collections.map(({ id, name }) => [id, name]))}
          value={filters.collection}
          onChange={(collection) => onChange({ collection })}
        />
      )}
      <ChoiceFilter
        label={t.source}
        any={t.anySource}
        names={t.sources}
        value={filters.source}
        onChange={(source) => onChange({ source })}
      />
    </>
  );
}
