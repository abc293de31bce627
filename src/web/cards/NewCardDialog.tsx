import { Select } from '@mantine/core';
import { useEffect } from 'react';
import { notifyError } from '../ui/notify';
import { createStore } from '../ui/store';
import { AddCard } from './edit/AddCard';
import { cardWords as t } from './messages';
import { Passage } from './Passage';
import { asMarkdown } from './text/plain';
import { chooseWorkspace, useWorkspace } from './workspace';

/** The cards of one reading mostly share their tags. */
const lastTags = createStore<string[]>([]);

interface Props {
  passageId: string;
  quote: string;
  onClose(): void;
}

/** Makes a card that cites a passage of the reader, which starts as its answer. */
export default function NewCardDialog({ passageId, quote, onClose }: Props) {
  const { data: workspace, all, error } = useWorkspace();
  useEffect(() => {
    if (workspace || !error) return;
    notifyError(error);
    onClose();
  }, [workspace, error, onClose]);
  if (!workspace) return null;
  return (
    <AddCard
      workspaceId={workspace.workspaceId}
      start={{ backText: asMarkdown(quote), tags: lastTags.get() }}
      sourceRef={passageId}
      onAdded={({ tags }) => lastTags.set(tags)}
      onClose={onClose}
    >
      <Passage text={quote} lines={3} />
      {all.length > 1 && (
        <Select
          label={t.workspace}
          data={all.map(({ workspaceId, name }) => ({ value: workspaceId, label: name }))}
          value={workspace.workspaceId}
          onChange={(id) => id && chooseWorkspace(id)}
        />
      )}
    </AddCard>
  );
}
