import { Button, Group, Modal, Stack } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { words } from '../../language/words';
import { notify, notifyError } from '../../ui/notify';
import { type Chosen, changeCards } from '../changes';
import { TagsField } from '../TagsField';
import { t } from './messages';

interface Props {
  chosen: Chosen;
  onDone(): void;
  onClose(): void;
}

export function TagsDialog({ chosen, onDone, onClose }: Props) {
  const [tags, change] = useSetState({ addTags: [] as string[], removeTags: [] as string[] });
  const save = useMutation({
    mutationFn: () => changeCards(chosen, tags),
    onSuccess(count) {
      notify(t.tagged(count));
      onDone();
      onClose();
    },
    onError: notifyError,
  });
  const { workspaceId, cardIds } = chosen;
  const hasChange = tags.addTags.length + tags.removeTags.length > 0;
  return (
    <Modal opened title={t.tagCards(cardIds.length)} onClose={onClose}>
      <Stack>
        <TagsField
          workspaceId={workspaceId}
          label={t.addTags}
          data-autofocus
          value={tags.addTags}
          onChange={(addTags) => change({ addTags })}
        />
        <TagsField
          workspaceId={workspaceId}
          label={t.removeTags}
          value={tags.removeTags}
          onChange={(removeTags) => change({ removeTags })}
        />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {words.cancel}
          </Button>
          <Button loading={save.isPending} onClick={() => (hasChange ? save.mutate() : onClose())}>
            {words.save}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
