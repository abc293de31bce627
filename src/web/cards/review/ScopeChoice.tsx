import { NativeSelect } from '@mantine/core';
import { useSearchParams } from 'wouter';
import { useApi } from '../../api/queries';
import { cardWords } from '../messages';
import { useTags } from '../TagsField';
import { t } from './messages';

const query = (name: string, value: string) => String(new URLSearchParams({ [name]: value }));

/** All cards, one deck or one tag. Each option's value is the query of its address. */
export function ScopeChoice({ workspaceId }: { workspaceId: string }) {
  const [params, setParams] = useSearchParams();
  const decks = useApi('GET /workspaces/:workspaceId/decks', { workspaceId }).data?.decks ?? [];
  const groups = [
    { group: cardWords.decks, items: decks.map(({ id, name }) => ({ value: query('deck', id), label: name })) },
    { group: cardWords.tags, items: useTags(workspaceId).map((tag) => ({ value: query('tag', tag), label: tag })) },
  ];
  return (
    <NativeSelect
      aria-label={t.scope}
      className="choice-filter"
      w="11.5rem"
      data={[{ value: '', label: cardWords.allCards }, ...groups.filter(({ items }) => items.length)]}
      value={String(params)}
      onChange={({ target }) => setParams(target.value, { replace: true })}
    />
  );
}
