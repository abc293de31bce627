import { Box, Group, Text, VisuallyHidden } from '@mantine/core';
import { Search, SearchX } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { Link } from 'wouter';
import { CitationLabel } from '../items/CitationLabel';
import { t as items } from '../items/messages';
import { TypeLabel } from '../items/TypeLabel';
import { type SourceFilter, SourceFilters } from '../library/SourceFilters';
import { SourceIcon } from '../library/SourceIcon';
import { Empty } from '../ui/Empty';
import { ChoiceFilter, TypedFilter } from '../ui/FilterField';
import { useFilters } from '../ui/filters';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { Excerpt, type Hit, useHits } from './hits';
import { t } from './messages';
import css from './search.module.css';

/** The arrow keys move between the search box and the results. Enter in the box goes to the first. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[type=search], a')];
  const at = stops.indexOf(event.target as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: at === 0 ? 1 : 0 }[event.key];
  if (at < 0 || !step || event.nativeEvent.isComposing) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

function HitLink({ hit }: { hit: Hit }) {
  return (
    <Link href={`/r/${hit.id}`} className={css.hit}>
      <SourceIcon source={hit.source} />
      <Box miw={0}>
        <Group gap="xs" wrap="nowrap">
          {hit.type !== 'content' && <TypeLabel type={hit.type} />}
          <Text size="sm" fw={600} miw={0}>
            <CitationLabel of={hit} />
          </Text>
        </Group>
        <Excerpt hit={hit} />
      </Box>
    </Link>
  );
}

export default function SearchPage() {
  const [filters, change] = useFilters<SourceFilter & { q: string; type: Hit['type'] }>();
  const { q = '', collection, source, type } = filters;
  const query = useHits({ query: q, collectionId: collection, sources: source && [source], types: type && [type] });
  const results = ({ hits }: { hits: Hit[] }) =>
    hits.length ? (
      hits.map((hit) => <HitLink key={hit.id} hit={hit} />)
    ) : (
      <Empty icon={SearchX} title={t.nothing} text={t.nothingHint} />
    );
  return (
    <Page title={t.search}>
      <Box component="search" onKeyDown={moveFocus}>
        <TypedFilter autoFocus size="lg" label={t.prompt} value={q} onChange={(q) => change({ q })} />
        <Group gap="xs" my="sm">
          <SourceFilters filters={filters} onChange={change} />
          <ChoiceFilter
            label={t.type}
            any={t.anyType}
            names={{ content: t.content, ...items.plurals }}
            value={type}
            onChange={(type) => change({ type })}
          />
        </Group>
        <VisuallyHidden role="status">{q && query.data && t.results(query.data.hits.length)}</VisuallyHidden>
        {q.trim() ? (
          <Loaded query={query}>{results}</Loaded>
        ) : (
          <Empty icon={Search} title={t.start} text={t.startHint} />
        )}
      </Box>
    </Page>
  );
}
