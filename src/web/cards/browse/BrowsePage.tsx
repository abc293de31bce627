import { Anchor, Button, Group, Text } from '@mantine/core';
import { Layers, Plus, SearchX } from 'lucide-react';
import { Link } from 'wouter';
import { useApi, useApiPages } from '../../api/queries';
import { Empty } from '../../ui/Empty';
import { ChoiceFilter, TypedFilter } from '../../ui/FilterField';
import { useFilters } from '../../ui/filters';
import { Loaded } from '../../ui/Loaded';
import { usePhone } from '../../ui/phone';
import { addCard } from '../edit/AddCard';
import { FilesMenu, importCards } from '../files/FilesMenu';
import { cardWords } from '../messages';
import type { Workspace } from '../shapes';
import { TabbedPage } from '../TabbedPage';
import { useTags } from '../TagsField';
import { inWorkspace } from '../workspace';
import css from './browse.module.css';
import { BROWSE, CardList } from './CardList';
import { t } from './messages';

type Filters = { q: string; deck: string; tag: string; state: keyof typeof t.states; memory: string };

function Found({ total, memoryId, narrowed }: { total: number; memoryId?: string; narrowed: boolean }) {
  const memory = useApi('GET /memories/:id', { id: memoryId ?? '' }, { enabled: Boolean(memoryId) }).data;
  return (
    <Group gap="xs" justify="space-between" mb={4}>
      <Text c="dimmed" size="sm" role="status">
        {cardWords.count(total)} {memory && t.from(memory.title)}
      </Text>
      {narrowed && (
        <Anchor component={Link} href="/cards" size="sm">
          {t.clearFilters}
        </Anchor>
      )}
    </Group>
  );
}

function BrowsePage({ workspace: { workspaceId } }: { workspace: Workspace }) {
  const [{ q, deck: deckId, tag, state, memory: memoryId }, change] = useFilters<Filters>();
  const filter = { workspaceId, search: q, deckId, tag, state, memoryId };
  const query = useApiPages(BROWSE, { ...filter, limit: 100 });
  const decks = useApi('GET /workspaces/:workspaceId/decks', { workspaceId }).data?.decks ?? [];
  const tags = useTags(workspaceId);
  const phone = usePhone();
  const deck = decks.find(({ id }) => id === deckId);
  const total = query.data?.pages[0]?.total ?? 0;
  const narrowed = Boolean(q || deckId || tag || state || memoryId);
  const isNew = query.isSuccess && !total && !narrowed && !query.isPlaceholderData;
  // A card made while looking at a deck belongs in it.
  const add = () => addCard(workspaceId, tag ? [tag] : deck?.tags.slice(0, 1));
  return (
    <TabbedPage
      title={cardWords.cards}
      actions={
        <>
          <Button leftSection={<Plus size={18} />} onClick={add}>
            {cardWords.newCard}
          </Button>
          <FilesMenu workspaceId={workspaceId} deck={deck} />
        </>
      }
    >
      {!isNew && (
        <Group gap="xs" mb="sm" className={css.filters}>
          <TypedFilter
            label={t.search}
            flex={phone ? '100%' : '100 1 14rem'}
            maxLength={200}
            value={q}
            onChange={(q) => change({ q })}
          />
          {decks.length > 0 && (
            <ChoiceFilter
              label={cardWords.deck}
              any={phone ? cardWords.deck : t.anyDeck}
              names={Object.fromEntries(decks.map(({ id, name }) => [id, name]))}
              value={deckId}
              onChange={(deck) => change({ deck })}
            />
          )}
          <ChoiceFilter
            label={cardWords.tag}
            any={phone ? cardWords.tag : t.anyTag}
            names={Object.fromEntries(tags.map((each) => [each, each]))}
            value={tag}
            onChange={(tag) => change({ tag })}
          />
          <ChoiceFilter
            label={t.state}
            any={phone ? t.state : t.anyState}
            names={t.states}
            value={state}
            onChange={(state) => change({ state })}
          />
        </Group>
      )}
      <Loaded query={query}>
        {() =>
          isNew ? (
            <Empty icon={Layers} title={t.noCards} text={t.noCardsHint}>
              <Button variant="default" onClick={() => importCards(workspaceId)}>
                {t.importCards}
              </Button>
            </Empty>
          ) : (
            <>
              <Found total={total} memoryId={memoryId} narrowed={narrowed} />
              {total ? <CardList filter={filter} query={query} /> : <Empty icon={SearchX} title={t.noMatch} />}
            </>
          )
        }
      </Loaded>
    </TabbedPage>
  );
}

export default inWorkspace(BrowsePage);
