import { TagsInput, type TagsInputProps } from '@mantine/core';
import { useApi } from '../api/queries';
import { cardWords as t } from './messages';

export function useTags(workspaceId: string) {
  const { data } = useApi('GET /workspaces/:workspaceId/tags', { workspaceId });
  // An assistant may store a blank tag, which nobody could pick.
  return data?.tags.map(({ tag }) => tag).filter((tag) => tag.trim()) ?? [];
}

/** Takes any tags, and offers those in use. The list opens on typing, so that it does not cover a dialog's buttons. */
export function TagsField({ workspaceId, ...props }: { workspaceId: string } & TagsInputProps) {
  return (
    <TagsInput
      label={t.tags}
      data={useTags(workspaceId)}
      limit={6}
      openOnFocus={false}
      comboboxProps={{ position: 'top', shadow: 'md' }}
      {...props}
    />
  );
}
