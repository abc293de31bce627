import { Text } from '@mantine/core';
import { api } from '../../api/client';
import { useApi } from '../../api/queries';
import { factLine, formatDate } from '../../language/format';
import { words } from '../../language/words';
import { openDialog } from '../../ui/dialogs';
import { cardWords } from '../messages';
import { Passage } from '../Passage';
import type { Card } from '../shapes';
import { CardForm, type Draft } from './CardForm';
import { t } from './messages';

interface Props {
  workspaceId: string;
  card: Card;
  onClose(): void;
}

function EditCard({ workspaceId, card, onClose }: Props) {
  const { frontText, backText, tags, source, reps, lapses } = card;
  const which = { workspaceId, cardId: card.id };
  const passage = useApi('GET /workspaces/:workspaceId/cards/:cardId', which, { enabled: !!source }).data?.passage;
  const initial: Draft = { frontText, backText, tags };
  // An assistant may have edited the other fields since this card was loaded.
  async function save(draft: Draft) {
    const changed = Object.entries(draft).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(initial[field as keyof Draft]),
    );
    if (!changed.length) return;
    await api('PATCH /workspaces/:workspaceId/cards/:cardId', { ...which, ...Object.fromEntries(changed) });
  }
  const history = [t.created(formatDate(card.createdAt)), reps && cardWords.reviews(reps), lapses && t.lapses(lapses)];
  return (
    <CardForm
      title={t.editCard}
      action={words.save}
      workspaceId={workspaceId}
      initial={initial}
      onSave={save}
      onClose={onClose}
    >
      {source && passage && (
        <Passage
          text={passage.text}
          lines={3}
          place={{ id: source.ref, label: passage.citation.label, onOpen: onClose }}
        />
      )}
      <Text c="dimmed" size="sm">
        {factLine([...history, source && passage === null && t.sourceGone])}
      </Text>
    </CardForm>
  );
}

export const editCard = (workspaceId: string, card: Card) =>
  openDialog((close) => <EditCard workspaceId={workspaceId} card={card} onClose={close} />);
