import { TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { useAction } from '../../api/queries';
import { words } from '../../language/words';
import { CancelButton, FormButtons, FormDialog } from '../../ui/FormDialog';
import { cardWords } from '../messages';
import type { Deck } from '../shapes';
import { TagsField } from '../TagsField';
import { t } from './messages';

export function DeckDialog({ workspaceId, deck, onClose }: { workspaceId: string; deck?: Deck; onClose(): void }) {
  const [draft, change] = useSetState({ name: deck?.name ?? '', tags: deck?.tags ?? [] });
  const add = useAction('POST /workspaces/:workspaceId/decks', { onSuccess: onClose });
  const edit = useAction('PATCH /workspaces/:workspaceId/decks/:deckId', { onSuccess: onClose });
  function save() {
    if (deck) edit.mutate({ workspaceId, deckId: deck.id, ...draft });
    else add.mutate({ workspaceId, ...draft });
  }
  return (
    <FormDialog title={deck ? t.editDeck : t.newDeck} onSubmit={save} onClose={onClose}>
      <TextInput
        label={cardWords.name}
        required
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
      <FormButtons action={deck ? words.save : cardWords.create} loading={add.isPending || edit.isPending}>
        <CancelButton onClick={onClose} />
      </FormButtons>
    </FormDialog>
  );
}
