import { useSetState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { CancelButton, FormButtons, FormDialog } from '../../ui/FormDialog';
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
    <FormDialog
      title={t.tagCards(cardIds.length)}
      onSubmit={() => (hasChange ? save.mutate() : onClose())}
      onClose={onClose}
    >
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
      <FormButtons loading={save.isPending}>
        <CancelButton onClick={onClose} />
      </FormButtons>
    </FormDialog>
  );
}
