import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { openDialog } from '../../ui/dialogs';
import { notify } from '../../ui/notify';
import { cardWords } from '../messages';
import { CardForm, type Draft } from './CardForm';
import { t } from './messages';

interface Props {
  workspaceId: string;
  start?: Partial<Draft>;
  /** The passage that the card cites. */
  sourceRef?: string;
  onAdded?(draft: Draft): void;
  onClose(): void;
  children?: ReactNode;
}

export function AddCard({ start, sourceRef, onAdded, ...form }: Props) {
  async function add(draft: Draft) {
    await api('POST /workspaces/:workspaceId/cards', { workspaceId: form.workspaceId, ...draft, sourceRef });
    notify(t.added);
    onAdded?.(draft);
  }
  const initial = { frontText: '', backText: '', tags: [], ...start };
  return <CardForm title={cardWords.newCard} action={t.add} initial={initial} repeats onSave={add} {...form} />;
}

export const addCard = (workspaceId: string, tags: string[] = []) =>
  openDialog((close) => <AddCard workspaceId={workspaceId} start={{ tags }} onClose={close} />);
