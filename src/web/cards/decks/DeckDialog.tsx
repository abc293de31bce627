import { Button, Group, Modal, Stack, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import type { SubmitEvent } from 'react';
import { useAction } from '../../api/queries';
import { words } from '../../language/words';
import { cardWords } from '../messages';
import type { Deck } from '../shapes';
import { TagsField } from '../TagsField';
import { t } from './messages';

export function DeckDialog({ workspaceId, deck, onClose }: { workspaceId: string; deck?: Deck; onClose(): void }) {
  const [draft, change] = useSetState({ name: deck?.name ?? '', tags: deck?.tags ?? [] });
  const add = useAction('POST /workspaces/:workspaceId/decks', { onSuccess: onClose });
  const edit = useAction('PATCH /workspaces/:workspaceId/decks/:deckId', { onSuccess: onClose });
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (deck) edit.mutate({ workspaceId, deckId: deck.id, ...draft });
    else add.mutate({ workspaceId, ...draft });
  }
  return (
    <Modal opened title={deck ? t.editDeck : t.newDeck} onClose={onClose}>
      <form onSubmit={submit}>
        <Stack>
          <TextInput
            label={cardWords.name}
            required
            withAsterisk={false}
            autoComplete="off"
            data-autofocus
            value={draft.name}
            onChange={({ target }) => change({ name: target.value })}
          />
          <TagsField
            workspaceId={workspaceId}
            description={t.tagsHint}
            openOnFocus
            value={draft.tags}
            onChange={(tags) => change({ tags })}
          />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {words.cancel}
            </Button>
            <Button type="submit" loading={add.isPending || edit.isPending}>
              {deck ? words.save : cardWords.create}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
