import { Anchor, Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useState } from 'react';
import type { Scope } from '../../access/scope.js';
import { explain } from '../api/errors';
import { useApi, useApiPages } from '../api/queries';
import { words } from '../language/words';
import css from './integrations.module.css';
import { t } from './messages';

type Chosen = NonNullable<Scope['only']>;
export const NONE_CHOSEN: Chosen = { memories: [], collections: [] };

const loose = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export function MemoryPicker({ value, onChange }: { value: Chosen; onChange(value: Chosen): void }) {
  const [typed, setTyped] = useState('');
  const [query] = useDebouncedValue(typed.trim(), 200);
  const pages = useApiPages('GET /memories', { query: query || undefined, limit: 50 });
  const collections = useApi('GET /collections', {}).data?.collections ?? [];
  // What was already shared comes first, however far down the library it is.
  const [ids] = useState(value.memories.slice(0, 200));
  const shared = useApi('GET /memories', { ids, limit: 200 }, { enabled: ids.length > 0 }).data?.memories ?? [];
  const listed = [...(query ? [] : shared), ...(pages.data?.pages.flatMap(({ memories }) => memories) ?? [])];

  function choice(kind: keyof Chosen, id: string, label: string, description?: string) {
    const others = value[kind].filter((each) => each !== id);
    const checked = others.length < value[kind].length;
    const toggle = () => onChange({ ...value, [kind]: checked ? others : [...others, id] });
    return <Checkbox key={kind + id} label={label} description={description} checked={checked} onChange={toggle} />;
  }
  const choices = [
    ...collections
      .filter(({ name }) => loose(name).includes(loose(query)))
      .map(({ id, name, memories }) => choice('collections', id, name, t.collection(memories))),
    ...[...new Map(listed.map(({ id, title }) => [id, title]))].map(([id, title]) => choice('memories', id, title)),
  ];
  const summary = t.chosen(value);
  return (
    <Stack gap="xs">
      <TextInput
        type="search"
        aria-label={t.findMemories}
        placeholder={t.findMemories}
        leftSection={<Search size={16} />}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <div className={css.choices}>
        {choices}
        {!choices.length && (
          <Text size="sm" c="dimmed">
            {pages.error ? explain(pages.error) : pages.isPending ? words.loading : t.nothingFound}
          </Text>
        )}
        {pages.hasNextPage && (
          <Button
            variant="subtle"
            size="compact-sm"
            flex="none"
            loading={pages.isFetchingNextPage}
            onClick={() => pages.fetchNextPage()}
          >
            {t.more}
          </Button>
        )}
      </div>
      {summary && (
        <Group justify="space-between">
          <Text size="sm" c="dimmed" role="status">
            {summary}
          </Text>
          <Anchor component="button" type="button" size="sm" onClick={() => onChange(NONE_CHOSEN)}>
            {t.clear}
          </Anchor>
        </Group>
      )}
    </Stack>
  );
}
