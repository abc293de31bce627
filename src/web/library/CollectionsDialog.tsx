import { Checkbox, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '../api/client';
import { refresh, useApi } from '../api/queries';
import { FormButtons, FormDialog } from '../ui/FormDialog';
import { notifyError } from '../ui/notify';
import type { Memory } from './memory';
import { t } from './messages';

export default function CollectionsDialog({ memories, onClose }: { memories: Memory[]; onClose(): void }) {
  const collections = useApi('GET /collections', {}).data?.collections ?? [];
  const [changes, setChanges] = useState<Record<string, boolean>>({});
  const [name, setName] = useState('');
  const membersOf = (id: string) => memories.filter(({ collections }) => collections.some((each) => each.id === id));
  const save = useMutation({
    async mutationFn() {
      const made = name.trim() && { [(await api('POST /collections', { name })).id]: true };
      for (const [id, member] of Object.entries({ ...changes, ...made })) {
        await api('POST /collections/:id/members', { id, [member ? 'add' : 'remove']: memories.map(({ id }) => id) });
      }
      await refresh();
    },
    onSuccess: onClose,
    onError: notifyError,
  });
  return (
    <FormDialog title={t.collections} onSubmit={() => save.mutate()} onClose={onClose}>
      {collections.map(({ id, name }) => {
        const members = membersOf(id).length;
        return (
          <Checkbox
            key={id}
            label={name}
            checked={changes[id] ?? members === memories.length}
            indeterminate={!(id in changes) && members > 0 && members < memories.length}
            onChange={(event) => setChanges({ ...changes, [id]: event.target.checked })}
          />
        );
      })}
      <TextInput
        label={t.newCollection}
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <FormButtons loading={save.isPending} />
    </FormDialog>
  );
}
